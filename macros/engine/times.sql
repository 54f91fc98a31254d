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


{% macro parse_timestamp(text) -%}
    {{ return(adapter.dispatch('parse_timestamp', 'slotbook')(text)) }}
{%- endmacro %}

{% macro default__parse_timestamp(text) -%}
    {%- set number = 'try_cast(' ~ text ~ ' as double)' -%}
    {%- set zoned = "timezone('UTC', try_cast(replace(%s, chr(160), ' ') as timestamptz))" % text -%}
    case
        when {{ number }} between 1e11 and 1e14 then make_timestamp(cast({{ number }} * 1e3 as bigint))
        when {{ number }} between 0 and 1e11 then make_timestamp(cast({{ number }} * 1e6 as bigint))
        when {{ number }} between 1e14 and 1e17 then make_timestamp(cast({{ number }} as bigint))
        {#- A cast to a plain timestamp would drop the offset. #}
        when regexp_matches({{ text }}, ':[0-9.]+ ?(UTC|GMT)?[+-]')
            then timezone('UTC', try_cast(regexp_replace({{ text }}, ' ?(UTC|GMT)?([+-][0-9:]+)$', '\2') as timestamptz))
        else coalesce(try_cast({{ text }} as timestamp), {{ zoned }})
    end
{%- endmacro %}
