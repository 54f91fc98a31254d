with

days as (
    select
        billing_date,
        region,
        project_id,
        {{ slotbook.cost_totals() }},
        sum(on_demand_cost) as on_demand_cost,
        count(*) filter (where is_last_row and (on_demand_cost is null or (slot_ms is null and on_demand_cost > 0)))
            as uncompared_job_count
    from {{ ref('int_charges') }}
    -- The shared pool is free under either model.
    where not is_idle and not is_shared_pool
    group by billing_date, region, project_id
),

months as (
    select
        cast(date_trunc('month', days.billing_date) as date) as billing_month,
        days.region,
        days.project_id,
        sum(days.cost) as cost,
        sum(days.estimated_cost) as estimated_cost,
        sum(days.on_demand_cost) as on_demand_cost,
        {{ slotbook.from_nanos('sum(%s)' % slotbook.price_of_slot_ms('days.slot_ms', 'prices.price')) }}
            as used_slots_cost,
        cast(sum(days.job_count) as bigint) as job_count,
        cast(sum(days.unpriced_job_count) as bigint) as unpriced_job_count,
        cast(sum(days.uncompared_job_count) as bigint) as uncompared_job_count,
        cast(sum(days.slot_ms) as bigint) as slot_ms,
        cast(sum(days.billed_bytes) as bigint) as billed_bytes
    from days
    left join {{ ref('prices') }} as prices
        on {{ slotbook.is_price_for('prices', 'days.region', "'enterprise'", 'days.billing_date') }}
    group by all
)

select
    *,
    cast(used_slots_cost as double) / nullif(cast(on_demand_cost as double), 0) as break_even_utilization
from months
