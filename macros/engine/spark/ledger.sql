{% macro spark__ledger_materialization() -%}
    {#- Spark plans a view anew for each mention of it, which takes minutes for the ledger's nested views. -#}
    {{ return('table') }}
{%- endmacro %}
