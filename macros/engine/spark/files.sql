{% macro spark__files_exist(folder, pattern) -%}
    {#- A glob that matches nothing is an error, so this one also matches the file that every store has. -#}
    {%- set store = slotbook.store_path() -%}
    {%- set wanted = (folder ~ '/' ~ pattern).removeprefix(store ~ '/') -%}
    {%- set files = slotbook.hadoop_glob(store, '{store.json,' ~ wanted ~ '}') -%}
    {{ return(run_query('select count(path) from binaryFile.`' ~ files | replace('`', '``') ~ '`')[0][0] > 1) }}
{%- endmacro %}


{% macro spark__file_sizes(folder, pattern) -%}
    select path, length from binaryFile.`{{ slotbook.hadoop_glob(folder, pattern) | replace('`', '``') }}`
{%- endmacro %}


{% macro spark__json_members(folder, pattern, keys) -%}
    select input_file_name() as path {%- for key in keys %}, get_json_object(value, '$.{{ key }}') as {{ key }}{% endfor %}
    from text.`{{ slotbook.hadoop_glob(folder, pattern) | replace('`', '``') }}`
    where get_json_object(value, '$.{{ keys[0] }}') is not null
{%- endmacro %}


{% macro spark__read_parquet_files(folder, pattern) -%}
    parquet.`{{ slotbook.hadoop_glob(folder, pattern) | replace('`', '``') }}`
{%- endmacro %}


{% macro spark__read_parquet_as(folder, pattern, columns) -%}
    {#- Only a table has both a declared schema and `_metadata`. It is external: dropping it leaves the files alone,
        and skipHiveMetadata keeps Hive from making a folder with the glob for its name. -#}
    {%- set table = target.schema ~ '.archived_' ~ pattern.split('/')[-2] -%}
    {%- set declaration -%}
        create table {{ table }} (
            {%- for name, type in columns.items() %}
            `{{ name }}` {{ slotbook.type_name(type) }}{{ ',' if not loop.last }}
            {%- endfor %}
        )
        using parquet
        options (path {{ slotbook.text_literal(slotbook.hadoop_glob(folder, pattern)) }}, skipHiveMetadata true)
    {%- endset -%}
    {%- for statement in ['create schema if not exists ' ~ target.schema, 'drop table if exists ' ~ table, declaration] -%}
        {%- do run_query(statement) -%}
    {%- endfor -%}
    (select *, _metadata.file_path as file_path, _metadata.row_index + 1 as position from {{ table }})
{%- endmacro %}


{% macro spark__rows_as_records(relation) -%}
    (
        select
            cast(row_number() over (order by _metadata.file_path, _metadata.row_index) as bigint) as position,
            to_json(struct(*), map('ignoreNullFields', 'false')) as record
        from {{ relation }}
    )
{%- endmacro %}


{% macro hadoop_glob(folder, pattern) -%}
    {{ modules.re.sub('([*?[\\]{}])', '\\\\\\1', folder) }}/{{ pattern }}
{%- endmacro %}
