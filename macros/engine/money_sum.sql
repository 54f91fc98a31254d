{% macro money_sum(array) -%}
    {{ return(adapter.dispatch('money_sum', 'slotbook')(array)) }}
{%- endmacro %}

{% macro default__money_sum(array) -%}
    cast(coalesce(list_sum({{ array }}), 0) as decimal(28, 9))
{%- endmacro %}
