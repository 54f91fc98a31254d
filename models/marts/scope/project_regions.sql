select
    region,
    project_id,
    job_count,
    first_creation_time,
    last_creation_time,
    {{ slotbook.is_retained('last_creation_time') }} as has_retained_jobs
from {{ ref('int_project_regions') }}
