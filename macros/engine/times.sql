{% macro wall_clock() -%}
    {{ return(adapter.dispatch('wall_clock', 'slotbook')()) }}
{%- endmacro %}

{% macro default__wall_clock() -%}
    make_timestamp(epoch_us(now()))
{%- endmacro %}


{% macro from_epoch_micros(micros) -%}
    {{ return(adapter.dispatch('from_epoch_micros', 'slotbook')(micros)) }}
{%- endmacro %}

{% macro default__from_epoch_micros(micros) -%}
    make_timestamp(cast({{ micros }} as bigint))
{%- endmacro %}


{% macro local_to_utc(clock, zone_name) -%}
    {{ return(adapter.dispatch('local_to_utc', 'slotbook')(clock, zone_name)) }}
{%- endmacro %}

{% macro default__local_to_utc(clock, zone_name) -%}
    timezone('UTC', try_cast(cast({{ clock }} as string) || ' ' || {{ zone_name }} as timestamptz))
{%- endmacro %}
