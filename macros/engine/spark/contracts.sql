{% macro spark__get_empty_schema_sql(columns) -%}
    {#- Contracts spell nested types as DuckDB does. Each pass respells the innermost ones. -#}
    select
    {%- for column in columns.values() %}
        {%- set type = namespace(text=column.data_type) %}
        {%- for _ in range(column.data_type.count('(') + 1) %}
            {%- set type.text = modules.re.sub('struct[(]([^()]*)[)]\\[\\]', 'array<struct<\\1>>', type.text) %}
            {%- set type.text = modules.re.sub('struct[(]([^()]*)[)](?!\\[)', 'struct<\\1>', type.text) %}
        {%- endfor %}
        cast(null as {{ modules.re.sub('(\\w+)\\[\\]', 'array<\\1>', type.text) }}) as {{ column.name }}
        {{- ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
