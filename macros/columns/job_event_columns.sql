{% macro job_event_types() %}
    {{ return(dict(
        slotbook.job_columns(),
        region='string', child_job_count='bigint', observed_time='timestamp', is_redacted='boolean',
        has_reservation_column='boolean', has_statement_type_column='boolean',
        source_tables=slotbook.job_columns().referenced_tables, is_query_truncated='boolean',
        model_type='string', is_spark='boolean', feature_traces=['string'],
        write_disposition='string', ddl_operation='string', has_table_list='boolean',
        source='string', batch='bigint', file='bigint', position='bigint', problem='string',
    )) }}
{% endmacro %}


{% macro job_event_columns(only=none, without=[]) -%}
    {#- On one line: sqlfluff skips a model of over 10,000 tokens, and counts each space. -#}
    {%- set required = ['source', 'batch', 'file', 'position', 'problem'] -%}
    {%- for name, type in slotbook.job_event_types().items() %}
        {%- if name in without or (only and name not in only and name not in required) -%}
            {{ slotbook.missing_value(type) }} as {{ name }}
        {%- else -%}
            {{ name }}
        {%- endif %}{{ ', ' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{% macro labels_from_map(map) -%}
    {#- A map has no order, so the keys give it one. -#}
    coalesce(array_sort(map_entries({{ map }})), {{ slotbook.array_of([]) }})
{%- endmacro %}


{% macro timeline_job_columns() %}
    {{ return([
        'project_id', 'project_number', 'folder_numbers', 'user_email', 'principal_subject', 'job_id', 'job_type',
        'labels', 'statement_type', 'priority', 'parent_job_id', 'state', 'reservation_id', 'reservation_group_path',
        'edition', 'total_bytes_billed', 'total_bytes_processed', 'error_result', 'cache_hit', 'transaction_id',
    ]) }}
{% endmacro %}


{% macro job_row_columns() %}
    {{ return(['job_key', 'region'] + slotbook.job_columns() | list + [
        'child_job_count', 'last_observed_time', 'has_reservation_column', 'has_statement_type_column', 'is_redacted',
        'source_tables', 'is_query_truncated', 'query_text_hash', 'comment_dbt_model', 'label_dbt_model',
        'model_type', 'is_spark', 'feature_traces', 'timeline_from', 'timeline_to', 'source', 'batch',
        'write_disposition', 'ddl_operation', 'has_table_list',
    ]) }}
{% endmacro %}
