{%- set columns = ['job_key', 'region'] + slotbook.job_columns() | list + [
    'child_job_count', 'last_observed_time', 'has_reservation_column', 'has_statement_type_column', 'is_redacted',
    'source', 'batch',
] -%}

select
    {{ columns | join(', ') }},
    false as has_imported_seconds
from {{ ref('int_job_events') }} as events
where
    events.problem is null
    and not exists (
        select 1 from {{ ref('int_merged_jobs') }} as merged
        where merged.job_key = events.job_key
    )
union all
select
    {{ columns | join(', ') }},
    has_imported_seconds
from {{ ref('int_merged_jobs') }}
