{% macro saved_owner_rules(columns) -%}
    {%- do source('store', 'owner_rules') -%}
    {%- set folder = slotbook.store_path() ~ '/owner_rules' -%}
    {%- if execute and slotbook.store_path() and slotbook.files_exist(folder, '*.parquet') -%}
        {{ slotbook.read_parquet_files(folder, '*.parquet') }}
    {%- else -%}
        {{ slotbook.no_rows(columns) }}
    {%- endif -%}
{%- endmacro %}
