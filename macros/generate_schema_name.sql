{% macro generate_schema_name(custom_schema_name, node) -%}
    {%- if custom_schema_name and custom_schema_name.startswith('region_') -%}
        {{ custom_schema_name }}
    {%- else -%}
        {{ dbt.default__generate_schema_name(custom_schema_name, node) }}
    {%- endif -%}
{%- endmacro %}
