{% macro spark__epoch_millis(time) -%}
    unix_millis({{ time }})
{%- endmacro %}


{% macro spark__from_epoch_millis(millis) -%}
    timestamp_millis({{ millis }})
{%- endmacro %}


{% macro spark__add_seconds(time, seconds) -%}
    ({{ time }} + ({{ seconds }}) * interval '1' second)
{%- endmacro %}


{% macro spark__wall_clock() -%}
    current_timestamp()
{%- endmacro %}


{% macro spark__parse_timestamp(text) -%}
    {%- set number = 'try_cast(' ~ text ~ ' as double)' -%}
    case
        when {{ number }} between 1e11 and 1e14 then timestamp_micros(cast(bround({{ number }} * 1e3) as bigint))
        when {{ number }} between 0 and 1e11 then timestamp_micros(cast(bround({{ number }} * 1e6) as bigint))
        when {{ number }} between 1e14 and 1e17 then timestamp_micros(cast({{ number }} as bigint))
        {#- The cast would also take a time with no date, and put it on today's. #}
        when {{ text }} rlike '^ *[0-9]+-[0-9]+-[0-9]' then try_cast(replace({{ text }}, chr(160), ' ') as timestamp)
    end
{%- endmacro %}
