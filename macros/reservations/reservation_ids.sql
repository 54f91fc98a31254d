{% macro reservation_id_of(project_id, region, reservation_name) -%}
    {{ project_id }} || ':' || case when {{ region }} in ('us', 'eu') then upper({{ region }}) else {{ region }} end
    || '.' || {{ reservation_name }}
{%- endmacro %}


{% macro reservation_id_part(reservation_id, part) -%}
    {#- Read from the right: a domain-scoped project id, such as example.com:admin, has a dot and a colon itself. -#}
    {%- set group = ['project_id', 'location', 'reservation_name'].index(part) + 1 -%}
    nullif(regexp_extract({{ reservation_id }}, '^(.+):([^:.]+)[.]([^:.]+)$', {{ group }}), '')
{%- endmacro %}


{% macro reservation_key_of(reservation_id) -%}
    {#- Without the location, because in a failover's second region the id may name either. -#}
    lower(coalesce(
        {{ slotbook.reservation_id_part(reservation_id, 'project_id') }} || ':'
        || {{ slotbook.reservation_id_part(reservation_id, 'reservation_name') }},
        {{ reservation_id }}
    ))
{%- endmacro %}


{% macro reservation_named(name) -%}
    {%- set pattern = "'^projects/([^/]+)/locations/([^/]+)/reservations/([^/]+)$'" -%}
    case
        when regexp_extract({{ name }}, {{ pattern }}, 0) != ''
            then {{ slotbook.reservation_id_of(
                'regexp_extract(%s, %s, 1)' % (name, pattern),
                'lower(regexp_extract(%s, %s, 2))' % (name, pattern),
                'regexp_extract(%s, %s, 3)' % (name, pattern)
            ) }}
        when {{ name }} not in ('', 'unreserved') then {{ name }}
    end
{%- endmacro %}


{% macro most_used_reservation(usage) -%}
    {#- Any use of a reservation means that the job was not billed by the byte, so the free pool comes last. -#}
    (array_max(transform(
        filter({{ usage }}, {{ slotbook.each('used') }} used.name not in ('', 'unreserved')),
        {{ slotbook.each('used') }} {{ slotbook.struct_of({
            'is_paid': "used.name != 'default-pipeline'",
            'slot_ms': 'coalesce(' ~ slotbook.parse_integer('used.slotMs') ~ ', 0)',
            'name': 'used.name',
        }) }}
    ))).name
{%- endmacro %}
