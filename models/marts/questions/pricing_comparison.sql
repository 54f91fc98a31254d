with

days as (
    select
        billing_date,
        region,
        project_id,
        {{ slotbook.cost_totals() }},
        {{ slotbook.from_nanos('sum(on_demand_nanos)') }} as on_demand_cost,
        count(*) filter (where is_last_row and (on_demand_nanos is null or (slot_ms is null and on_demand_nanos > 0)))
            as uncompared_job_count
    from {{ ref('int_ledger') }}
    -- The shared pool is free under either model.
    where not is_idle and not is_shared_pool
    group by billing_date, region, project_id
),

priced_days as (
    select
        days.*,
        {{ slotbook.price_of_slot_ms('days.slot_ms', 'prices.price') }} as used_slots_nanos
    from days
    left join {{ ref('prices') }} as prices
        on {{ slotbook.is_price_for('prices', 'days.region', "'enterprise'", 'days.billing_date') }}
),

months as (
    select
        cast(date_trunc('month', billing_date) as date) as billing_month,
        region,
        project_id,
        sum(cost) as cost,
        sum(estimated_cost) as estimated_cost,
        sum(on_demand_cost) as on_demand_cost,
        {{ slotbook.from_nanos('sum(used_slots_nanos)') }} as used_slots_cost,
        cast(sum(job_count) as bigint) as job_count,
        cast(sum(unpriced_job_count) as bigint) as unpriced_job_count,
        cast(sum(uncompared_job_count) as bigint) as uncompared_job_count,
        cast(sum(slot_ms) as bigint) as slot_ms,
        cast(sum(billed_bytes) as bigint) as billed_bytes,
        {{ slotbook.use_totals() }}
    from priced_days
    group by all
)

select
    {{ slotbook.all_columns_except(['used_cost', 'unused_cost']) }},
    cast(used_slots_cost as double) / nullif(cast(on_demand_cost as double), 0) as break_even_utilization,
    used_cost,
    unused_cost
from months
