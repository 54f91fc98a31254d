{% macro array_sum(array) -%}
    {{ return(adapter.dispatch('array_sum', 'slotbook')(array)) }}
{%- endmacro %}

{% macro default__array_sum(array) -%}
    cast(list_sum({{ array }}) as bigint)
{%- endmacro %}
