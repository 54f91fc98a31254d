select
    {{ slotbook.job_row_columns() | join(', ') }},
    false as has_imported_seconds
from {{ ref('int_job_events') }} as events
anti join {{ ref('int_merged_jobs') }} as merged on events.job_key = merged.job_key
where events.problem is null
union all
select
    {{ slotbook.job_row_columns() | join(', ') }},
    has_imported_seconds
from {{ ref('int_merged_jobs') }}
