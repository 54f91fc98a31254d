{% macro first_known(value, window) -%}
    {{ return(adapter.dispatch('first_known', 'slotbook')(value, window)) }}
{%- endmacro %}

{% macro default__first_known(value, window) -%}
    first_value({{ value }} ignore nulls) over {{ window }}
{%- endmacro %}
