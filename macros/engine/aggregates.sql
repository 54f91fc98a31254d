{% macro concat_in_order(text, order, separator='') -%}
    {{ return(adapter.dispatch('concat_in_order', 'slotbook')(text, order, separator)) }}
{%- endmacro %}

{% macro default__concat_in_order(text, order, separator) -%}
    string_agg({{ text }}, '{{ separator }}' order by {{ order }})
{%- endmacro %}
