{% macro ledger_materialization() -%}
    {{ return(adapter.dispatch('ledger_materialization', 'slotbook')()) }}
{%- endmacro %}

{% macro default__ledger_materialization() -%}
    {{ return('view') }}
{%- endmacro %}
