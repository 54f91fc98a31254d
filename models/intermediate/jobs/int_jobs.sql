{%- set columns = ['job_key', 'region'] + slotbook.job_columns() | list + [
    'child_job_count', 'last_observed_time', 'has_reservation_column', 'has_statement_type_column', 'is_redacted',
    'source_tables', 'is_query_truncated', 'query_text_hash', 'comment_dbt_model', 'label_dbt_model',
    'model_type', 'is_spark', 'feature_traces', 'timeline_from', 'timeline_to', 'source', 'batch',
    'write_disposition', 'ddl_operation', 'has_table_list',
] -%}

select
    {{ columns | join(', ') }},
    false as has_imported_seconds
from {{ ref('int_job_events') }} as events
anti join {{ ref('int_merged_jobs') }} as merged on events.job_key = merged.job_key
where events.problem is null
union all
select
    {{ columns | join(', ') }},
    has_imported_seconds
from {{ ref('int_merged_jobs') }}
