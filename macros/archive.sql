{% macro store_path() %}
    {{ return(env_var('SLOTBOOK_STORE', '')) }}
{% endmacro %}


{% macro archive_holds(pattern) %}
    {{ return(execute and slotbook.store_path() and slotbook.files_exist(slotbook.batches_path(), pattern)) }}
{% endmacro %}


{% macro batches_path() %}
    {{ return(slotbook.store_path() ~ '/archive/batches') }}
{% endmacro %}


{% macro archived(kind) -%}
    {%- set fixture = source('archive', kind) -%}
    {%- if model.resource_type == 'unit_test' -%}
        {{ return(fixture) }}
    {%- endif -%}
    {%- set pattern = '*/' ~ kind ~ '/*.parquet' -%}
    (
        select records.*, files.default_region, files.default_project, files.valid_from, files.loaded_at
        from
            {% if not slotbook.store_path() and kind in slotbook.example_kinds() -%}
                {{ slotbook.example_records(kind) }}
            {%- elif slotbook.archive_holds(pattern) -%}
                {{ slotbook.few_at_a_time(
                    slotbook.read_parquet_files(slotbook.batches_path(), pattern), 'strlen(record)'
                ) }}
            {%- else -%}
                {%- set columns = {'batch': 'bigint', 'file': 'bigint', 'position': 'bigint', 'record': 'string'} -%}
                {{ slotbook.no_rows(dict(columns, reason='string') if kind == 'set_aside' else columns) }}
            {%- endif %} as records
        left join {{ slotbook.file_manifest() }} as files on records.batch = files.batch and records.file = files.file
    )
{%- endmacro %}


{% macro archived_tables(kind, columns) -%}
    {%- set fixture = source('archive', kind) -%}
    {%- if model.resource_type == 'unit_test' -%}
        {{ return(fixture) }}
    {%- endif -%}
    {%- set pattern = '*/' ~ kind ~ '/*.parquet' -%}
    {%- if slotbook.archive_holds(pattern) -%}
        (
            select
                -- DuckDB skips files by a filter on this only if it cannot fail.
                try_cast(regexp_extract(file_path, '([0-9]+).{{ kind }}.[0-9]+.parquet$', 1) as bigint) as batch,
                cast(regexp_extract(file_path, '([0-9]+).parquet$', 1) as bigint) as file,
                *
            from {{ slotbook.read_parquet_as(slotbook.batches_path(), pattern, columns) }}
        )
    {%- else -%}
        {{ slotbook.no_rows(dict(columns, batch='bigint', file='bigint', position='bigint')) }}
    {%- endif -%}
{%- endmacro %}


{% macro archived_files() -%}
    {%- set fixture = source('archive', 'files') -%}
    {{ return(fixture if model.resource_type == 'unit_test' else slotbook.file_manifest()) }}
{%- endmacro %}


{% macro file_manifest() -%}
    {%- set columns = {
        'batch': 'bigint', 'file': 'bigint', 'path': 'string', 'format': 'string', 'columns': ['string'],
        'leaves_nulls_out': 'boolean', 'default_region': 'string', 'default_project': 'string',
        'valid_from': 'timestamp', 'loaded_at': 'timestamp', 'pinned_clock': 'timestamp', 'pinned_project': 'string',
        'record_count': 'bigint', 'skipped_count': 'bigint',
    } -%}
    {%- if not slotbook.store_path() -%}
        {{ slotbook.example_files(columns) }}
    {%- elif slotbook.archive_holds('*/files.parquet') -%}
        {{ slotbook.read_parquet_files(slotbook.batches_path(), '*/files.parquet') }}
    {%- else -%}
        {{ slotbook.no_rows(columns) }}
    {%- endif -%}
{%- endmacro %}
