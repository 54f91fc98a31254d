{% macro answer_materialization() -%}
    {{ return(adapter.dispatch('answer_materialization', 'slotbook')()) }}
{%- endmacro %}

{% macro default__answer_materialization() -%}
    {{ return('view') }}
{%- endmacro %}
