{% macro zone_offsets() %}
    {#- Abbreviations with one meaning in practice. IST, CST, BST, AST and the like have several, and are left out. -#}
    {{ return({
        'Z': '+0', 'UT': '+0', 'UTC': '+0', 'GMT': '+0', 'GMT0': '+0', 'UCT': '+0', 'UNIVERSAL': '+0', 'ZULU': '+0',
        'HST': '-10', 'AKST': '-9', 'AKDT': '-8', 'PST': '-8', 'PDT': '-7', 'MST': '-7', 'MDT': '-6', 'CDT': '-5',
        'EST': '-5', 'EDT': '-4', 'BRT': '-3',
        'WET': '+0', 'WEST': '+1', 'CET': '+1', 'CEST': '+2', 'MEZ': '+1', 'MESZ': '+2', 'EET': '+2', 'EEST': '+3',
        'SAST': '+2', 'MSK': '+3', 'PKT': '+5', 'WIB': '+7', 'HKT': '+8', 'SGT': '+8', 'JST': '+9', 'KST': '+9',
        'AWST': '+8', 'ACST': '+9:30', 'ACDT': '+10:30', 'AEST': '+10', 'AEDT': '+11', 'NZST': '+12', 'NZDT': '+13',
    }) }}
{% endmacro %}


{% macro time_and_zone_pattern() %}
    {{ return("'^([0-9]+[-/ ][0-9]+[-/ ][0-9]+([ T]+[0-9]+:[0-9:.]*)?) *(.*)$'") }}
{% endmacro %}


{% macro parse_timestamp(text) -%}
    {#- Nearly every time is plain UTC or a number, and meets none of the rules for the others. -#}
    {%- set unwrapped -%}
        case
            when {{ text }} like '%"seconds"%'
                then regexp_extract({{ text }}, '"seconds": *"?([0-9]+)', 1) || '.'
                || lpad(regexp_extract({{ text }}, '"nanos": *"?([0-9]+)', 1), 9, '0')
            when {{ text }} like '%"value"%' then regexp_extract({{ text }}, '"value": *"([^"]*)"', 1)
            else trim(translate({{ text }}, chr(160) || chr(9) || chr(10) || chr(13), '    '))
        end
    {%- endset -%}
    {%- set other -%}
        coalesce({{ slotbook.time_of_number('try_cast(written as double)') }}, {{ slotbook.time_with_zone('written') }})
    {%- endset -%}
    case
        when regexp_like({{ text }}, '^[0-9]{4}-[0-9]{2}-[0-9]{2}[ T][0-9:.]+(Z| UTC|[+]00(:00)?)?$')
            then try_cast({{ text }} as timestamp)
        when try_cast({{ text }} as double) between 1e11 and 1e14
            then {{ slotbook.from_epoch_micros('cast(' ~ text ~ ' as double) * 1e3') }}
        when {{ text }} is not null then {{ slotbook.let('written', unwrapped, other) }}
    end
{%- endmacro %}


{% macro time_of_number(number) -%}
    {#- Seconds, milliseconds, microseconds or nanoseconds since 1970. -#}
    {%- set micros -%}
        case
            when {{ number }} between 0 and 1e11 then {{ number }} * 1e6
            when {{ number }} between 1e11 and 1e14 then {{ number }} * 1e3
            when {{ number }} between 1e14 and 1e17 then {{ number }}
            when {{ number }} between 1e17 and 1e19 then {{ number }} / 1e3
        end
    {%- endset -%}
    {{ slotbook.from_epoch_micros(micros) }}
{%- endmacro %}


{% macro time_with_zone(text) -%}
    {%- set pattern = slotbook.time_and_zone_pattern() -%}
    {%- set parts = slotbook.struct_of({
        'clock': "try_cast(replace(regexp_extract(%s, %s, 1), '/', '-') as timestamp)" % (text, pattern),
        'zone_name': "translate(regexp_extract(%s, %s, 3), '()', '')" % (text, pattern),
    }) -%}
    {%- set table -%}
        {% for name, offset in slotbook.zone_offsets().items() %} {{ name }}={{ offset }}{% endfor %}
    {%- endset -%}
    {#- An offset decides, whatever name follows it. -#}
    {%- set offset -%}
        case
            when part.zone_name = '' then '+0'
            when regexp_like(part.zone_name, '^(UTC|GMT)? ?[+-]')
                then regexp_extract(part.zone_name, '^[A-Z ]*([+-]([01]?[0-9])(:?[0-5][0-9])?)(:00)?($|[^0-9:.])', 1)
            else split_part(split_part(' {{ table }}', ' ' || upper(part.zone_name) || '=', 2), ' ', 1)
        end
    {%- endset -%}
    {%- set seconds_ahead -%}
        try_cast(left(shift, 1) || '1' as bigint) * (
            3600 * try_cast(regexp_extract(shift, '^.([0-9][0-9]??)(:?[0-9][0-9])?$', 1) as bigint)
            + 60 * cast('0' || regexp_extract(shift, '[0-9]:?([0-9][0-9])$', 1) as bigint)
        )
    {%- endset -%}
    {%- set in_utc -%}
        case
            when regexp_like(part.zone_name, '^([A-Za-z]+/[A-Za-z0-9/_+-]+|[A-Z]ST[5-8][A-Z]DT)$')
                then {{ slotbook.time_in_named_zone('part.clock', 'part.zone_name') }}
            else part.clock - {{ slotbook.let('shift', offset, seconds_ahead) }} * interval '1' second
        end
    {%- endset -%}
    {{ slotbook.let('part', parts, in_utc) }}
{%- endmacro %}


{% macro time_in_named_zone(clock, zone_name) -%}
    {#- When clocks change they skip an hour or show it twice, and a time in that hour names no one instant. -#}
    {%- set instants -%}
        filter(
            transform(
                {{ slotbook.array_of([-1, 1]) }},
                {{ slotbook.each('nearby') }}
                {{ slotbook.local_to_utc(clock ~ " + nearby * interval '24' hour", zone_name) }} - nearby * interval '24' hour
            ),
            {{ slotbook.each('instant') }}
            case when instant is not null then from_utc_timestamp(instant, {{ zone_name }}) = {{ clock }} end
        )
    {%- endset -%}
    {{ slotbook.let(
        'instants', instants, 'case when array_min(instants) = array_max(instants) then array_min(instants) end'
    ) }}
{%- endmacro %}


{% macro let(name, value, expression) -%}
    try_element_at(transform({{ slotbook.array_of([value]) }}, {{ slotbook.each(name) }} {{ expression }}), 1)
{%- endmacro %}
