{% macro epoch_millis(time) -%}
    {{ return(adapter.dispatch('epoch_millis', 'slotbook')(time)) }}
{%- endmacro %}

{% macro default__epoch_millis(time) -%}
    epoch_ms({{ time }})
{%- endmacro %}


{% macro from_epoch_millis(millis) -%}
    {{ return(adapter.dispatch('from_epoch_millis', 'slotbook')(millis)) }}
{%- endmacro %}

{% macro default__from_epoch_millis(millis) -%}
    make_timestamp(({{ millis }}) * 1000)
{%- endmacro %}


{% macro add_seconds(time, seconds) -%}
    {{ return(adapter.dispatch('add_seconds', 'slotbook')(time, seconds)) }}
{%- endmacro %}

{% macro default__add_seconds(time, seconds) -%}
    ({{ time }} + to_seconds({{ seconds }}))
{%- endmacro %}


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


{% macro utc_to_local(time, zone_name) -%}
    {{ return(adapter.dispatch('utc_to_local', 'slotbook')(time, zone_name)) }}
{%- endmacro %}

{% macro default__utc_to_local(time, zone_name) -%}
    timezone({{ zone_name }}, timezone('UTC', {{ time }}))
{%- endmacro %}
