{% macro pace_compaction() -%}
    {{ return(adapter.dispatch('pace_compaction', 'slotbook')()) }}
{%- endmacro %}

{% macro default__pace_compaction() -%}
    {%- set pattern = '*/files.parquet' -%}
    {%- if slotbook.archive_holds(pattern) -%}
        {%- set batch_count = run_query(slotbook.file_sizes(slotbook.batches_path(), pattern)) | length -%}
        {#- A prime, so that no routine of several loads a night always gives its turn to the same kind. -#}
        set global max_vacuum_tasks = {{ 0 if batch_count % 11 else 100 }}
    {%- endif -%}
{%- endmacro %}
