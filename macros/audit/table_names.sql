{% macro table_named(name) -%}
    {%- set part = "regexp_extract(" ~ name ~ ", '^projects/([^/]+)/datasets/([^/]+)/[a-z]+/(.+)$', " -%}
    {{ slotbook.struct_of({'project_id': part ~ '1)', 'dataset_id': part ~ '2)', 'table_id': part ~ '3)'}) }}
{%- endmacro %}


{% macro logged_table_name(table) -%}
    'projects/' || {{ table }}.projectId || '/datasets/' || {{ table }}.datasetId || '/tables/' || {{ table }}.tableId
{%- endmacro %}
