select
    region,
    source,
    count(*) as job_count,
    min(creation_time) as first_creation_time,
    max(creation_time) as last_creation_time
from {{ ref('int_jobs') }}
group by region, source
