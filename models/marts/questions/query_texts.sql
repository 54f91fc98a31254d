select
    query_hash,
    max_by(query_opening, (creation_time, job_id, job_key)) as latest_query
from {{ ref('int_job_work') }}
where query_hash is not null and query_opening is not null
group by query_hash
