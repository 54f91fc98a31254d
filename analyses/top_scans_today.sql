-- The five jobs that were billed the most bytes today. Try it at slotbook_as_of 2024-03-01 23:00:00.
select
    job_id,
    user_email,
    total_bytes_billed
from {{ ref('region_us__jobs_by_organization') }}
where creation_time >= date_trunc('day', {{ slotbook.clock() }})
order by total_bytes_billed desc
limit 5
