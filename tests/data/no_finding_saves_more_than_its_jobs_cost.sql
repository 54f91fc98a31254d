with costs as (
    select
        region,
        project_id,
        job_id,
        sum(cost) as cost
    from {{ ref('job_costs') }}
    group by region, project_id, job_id
)

select job_id
from {{ ref('finding_jobs') }} as claimed
left join costs using (region, project_id, job_id)
group by region, project_id, job_id
having count(*) > 1 or sum(claimed.saving) > max(coalesce(costs.cost, 0)) or min(claimed.share) <= 0 or max(claimed.share) > 1
