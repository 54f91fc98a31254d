{% macro files_exist(folder, pattern) -%}
    {{ return(adapter.dispatch('files_exist', 'slotbook')(folder, pattern)) }}
{%- endmacro %}

{% macro default__files_exist(folder, pattern) -%}
    {%- set query = 'select count(*) from glob(' ~ slotbook.glob_literal(folder, pattern) ~ ')' -%}
    {{ return(run_query(query)[0][0] > 0) }}
{%- endmacro %}


{% macro file_sizes(folder, pattern) -%}
    {{ return(adapter.dispatch('file_sizes', 'slotbook')(folder, pattern)) }}
{%- endmacro %}

{% macro default__file_sizes(folder, pattern) -%}
    select filename, size from read_blob({{ slotbook.glob_literal(folder, pattern) }})
{%- endmacro %}


{% macro json_members(folder, pattern, keys) -%}
    {{ return(adapter.dispatch('json_members', 'slotbook')(folder, pattern, keys)) }}
{%- endmacro %}

{% macro default__json_members(folder, pattern, keys) -%}
    select filename {%- for key in keys %}, json ->> '{{ key }}' as {{ key }}{% endfor %}
    from read_ndjson_objects({{ slotbook.glob_literal(folder, pattern) }}, hive_partitioning = false)
    where json_exists(json, '{{ keys[0] }}')
{%- endmacro %}


{% macro read_parquet_files(folder, pattern) -%}
    {{ return(adapter.dispatch('read_parquet_files', 'slotbook')(folder, pattern)) }}
{%- endmacro %}

{% macro default__read_parquet_files(folder, pattern) -%}
    read_parquet({{ slotbook.glob_literal(folder, pattern) }}, hive_partitioning = false)
{%- endmacro %}


{% macro read_parquet_as(folder, pattern, columns) -%}
    {{ return(adapter.dispatch('read_parquet_as', 'slotbook')(folder, pattern, columns)) }}
{%- endmacro %}

{% macro default__read_parquet_as(folder, pattern, columns) -%}
    (
        select *, filename as file_path, file_row_number + 1 as position
        from read_parquet(
            {{ slotbook.glob_literal(folder, pattern) }},
            hive_partitioning = false,
            schema = map {
                {%- for name, type in columns.items() %}
                '{{ name }}': {name: '{{ name }}', type: '{{ slotbook.type_name(type) }}', default_value: null}
                {{- ',' if not loop.last }}
                {%- endfor %}
            }
        )
    )
{%- endmacro %}


{% macro rows_as_records(relation) -%}
    {{ return(adapter.dispatch('rows_as_records', 'slotbook')(relation)) }}
{%- endmacro %}

{% macro default__rows_as_records(relation) -%}
    (select rowid + 1 as position, cast(to_json(seed) as string) as record from {{ relation }} as seed)
{%- endmacro %}


{% macro glob_literal(folder, pattern) -%}
    {{ slotbook.text_literal(modules.re.sub('([*?[])', '[\\1]', folder) ~ '/' ~ pattern) }}
{%- endmacro %}
