select
    job_key,
    region,
    project_id,
    job_id,
    query,
    coalesce(is_query_truncated, false) as is_query_truncated
from {{ ref('int_jobs') }}
where query is not null
