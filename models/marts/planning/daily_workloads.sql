with

-- A job known only from timeline rows has seconds but no total.
timelines as (
    select
        job_key,
        cast(sum(slot_ms) as bigint) as slot_ms
    from {{ ref('int_job_hours') }}
    group by job_key
),

jobs as (
    select
        jobs.region,
        jobs.billing_date,
        jobs.project_id,
        jobs.reservation_id,
        jobs.creation_time,
        jobs.pricing_model,
        jobs.statement_type,
        jobs.billed_bytes,
        jobs.unpriced_reason,
        jobs.is_spark,
        case
            when jobs.is_shared_pool or jobs.is_spark then 0
            when jobs.is_script then jobs.slot_ms
            else coalesce(jobs.slot_ms, timelines.slot_ms)
        end as slot_ms,
        case
            when jobs.is_spark then 0 else {{ slotbook.on_demand_nanos('jobs.chargeable_bytes', 'prices.price') }}
        end as on_demand_nanos
    from {{ ref('int_job_work') }} as jobs
    left join timelines on jobs.job_key = timelines.job_key
    left join {{ ref('prices') }} as prices
        on {{ slotbook.is_price_for('prices', 'jobs.region', "'on_demand'", 'jobs.billing_date') }}
),

judged as (
    select
        *,
        -- Statements that scan nothing report no slot time, so its absence counts only where there was work.
        slot_ms is null and (billed_bytes > 0 or unpriced_reason is not null) as is_unmeasured
    from jobs
)

select
    region,
    billing_date,
    project_id,
    reservation_id,
    {{ slotbook.billing_date('min(creation_time)') }} as first_date,
    count(*) as job_count,
    cast(coalesce(sum(slot_ms), 0) as bigint) as slot_ms,
    cast(coalesce(sum(slot_ms) filter (where pricing_model = 'capacity'), 0) as bigint) as reserved_slot_ms,
    {{ slotbook.from_nanos('cast(coalesce(sum(on_demand_nanos), 0) as bigint)') }} as on_demand_cost,
    count(*) filter (where on_demand_nanos is null) as unpriced_job_count,
    cast(coalesce(sum(slot_ms) filter (where on_demand_nanos is null), 0) as bigint) as unpriced_slot_ms,
    count(*) filter (where is_unmeasured) as unmeasured_job_count,
    {{ slotbook.from_nanos('cast(coalesce(sum(on_demand_nanos) filter (where is_unmeasured), 0) as bigint)') }}
        as unmeasured_cost,
    count(*) filter (where statement_type in ('CREATE_MODEL', 'CREATE_MATERIALIZED_VIEW')) as enterprise_job_count,
    count(*) filter (where is_spark) as spark_job_count
from judged
group by region, billing_date, project_id, reservation_id
