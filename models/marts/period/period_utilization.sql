with

days as (
    select * from {{ ref('reservation_utilization') }}
    where {{ slotbook.is_in_period('billing_date') }}
)

select
    region,
    reservation_id,
    sum(cost) as cost,
    coalesce(sum(idle_cost), 0) as idle_cost,
    cast(sum(used_slot_ms) as bigint) as used_slot_ms,
    -- On an estimated day use stands in for the slots held, which would make the reservation look full.
    cast(sum(baseline_slot_ms + autoscaled_slot_ms) filter (where not is_estimated) as bigint) as held_slot_ms,
    {{ slotbook.utilization(among='not is_estimated') }} as utilization,
    {{ slotbook.use_totals() }}
from days
group by region, reservation_id
