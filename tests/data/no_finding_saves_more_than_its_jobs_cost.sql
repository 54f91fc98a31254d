with costs as (
    select
        region,
        project_id,
        job_id,
        sum(cost_nanos) as cost_nanos
    from {{ ref('int_ledger') }}
    group by region, project_id, job_id
)

select job_id
from {{ ref('int_claimed_jobs') }} as claimed
left join costs using (region, project_id, job_id)
group by region, project_id, job_id
having
    count(*) > 1 or sum(claimed.claimed_nanos) > max(coalesce(costs.cost_nanos, 0))
    or min(claimed.share) <= 0 or max(claimed.share) > 1
