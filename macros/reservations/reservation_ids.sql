{% macro reservation_id_of(project_id, region, reservation_name) -%}
    {{ project_id }} || ':' || case when {{ region }} in ('us', 'eu') then upper({{ region }}) else {{ region }} end
    || '.' || {{ reservation_name }}
{%- endmacro %}


{% macro reservation_id_part(reservation_id, part) -%}
    {#- Read from the right: a domain-scoped project id, such as example.com:admin, has a dot and a colon itself. -#}
    {%- set group = ['project_id', 'location', 'reservation_name'].index(part) + 1 -%}
    nullif(regexp_extract({{ reservation_id }}, '^(.+):([^:.]+)[.]([^:.]+)$', {{ group }}), '')
{%- endmacro %}
