{% macro spark__answer_materialization() -%}
    {#- Spark plans a view anew for each mention of it, which takes minutes for nested views. -#}
    {{ return('answer') }}
{%- endmacro %}


{#- A table under another name, so that a day's load can leave these out. Each reads all history, as a query does. -#}
{% materialization answer, adapter='spark' %}
    {{ return(materialization_table_spark()) }}
{% endmaterialization %}
