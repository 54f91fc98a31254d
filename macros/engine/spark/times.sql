{% macro spark__wall_clock() -%}
    current_timestamp()
{%- endmacro %}


{% macro spark__from_epoch_micros(micros) -%}
    timestamp_micros(cast(bround({{ micros }}) as bigint))
{%- endmacro %}


{% macro spark__local_to_utc(clock, zone_name) -%}
    try_cast(cast({{ clock }} as string) || ' ' || {{ zone_name }} as timestamp)
{%- endmacro %}
