with

days as (
    select billing_date, region, project_id, pricing_model, {{ slotbook.cost_totals() }}
    from {{ ref('int_ledger') }}
    where pricing_model in ('on_demand', 'capacity') and not is_spark
    group by billing_date, region, project_id, pricing_model
),

beside_slots as (
    select
        *,
        max(pricing_model = 'capacity') over (partition by region, billing_date) as has_slots,
        max(pricing_model = 'capacity') over (partition by region, project_id) as has_capacity_jobs,
        sum(case when project_id is null then cost else 0 end) over (partition by region, billing_date) as idle_cost,
        sum(unused_cost) over (partition by region, billing_date) as region_unused_cost
    from days
)

select
    region,
    project_id,
    min(billing_date) as first_billing_date,
    max(billing_date) as last_billing_date,
    sum(cost) as cost,
    sum(estimated_cost) as estimated_cost,
    cast(sum(job_count) as bigint) as job_count,
    cast(sum(unpriced_job_count) as bigint) as unpriced_job_count,
    cast(sum(slot_ms) as bigint) as slot_ms,
    cast(sum(billed_bytes) as bigint) as billed_bytes,
    sum(idle_cost) as region_idle_cost,
    has_capacity_jobs,
    sum(used_cost) as used_cost,
    sum(region_unused_cost) as region_unused_cost
from beside_slots
where pricing_model = 'on_demand' and has_slots
group by region, project_id, has_capacity_jobs
