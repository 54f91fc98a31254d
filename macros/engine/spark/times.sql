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


{% macro spark__from_epoch_micros(micros) -%}
    timestamp_micros(cast(bround({{ micros }}) as bigint))
{%- endmacro %}


{% macro spark__local_to_utc(clock, zone_name) -%}
    try_cast(cast({{ clock }} as string) || ' ' || {{ zone_name }} as timestamp)
{%- endmacro %}


{% macro spark__utc_to_local(time, zone_name) -%}
    from_utc_timestamp({{ time }}, {{ zone_name }})
{%- endmacro %}
