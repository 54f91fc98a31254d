with

-- There is a group for nearly every second, so it is kept small. A double holds any second's sum exactly.
seconds as (
    select
        region,
        date_trunc('hour', period_start) as hour_start,
        reservation_id is not null as is_reserved,
        cast(sum(cast(slot_ms as double)) as bigint) as slot_ms
    from {{ ref('slot_demand') }}
    -- Grouping by the hour too lets a filter on it reach the seconds.
    group by region, date_trunc('hour', period_start), period_start, reservation_id is not null
),

used_and_held as (
    select
        region,
        hour_start,
        null as held_slot_ms,
        case when is_reserved then slot_ms end as reserved_slot_ms,
        case when not is_reserved then slot_ms end as on_demand_slot_ms
    from seconds
    union all
    select
        region,
        hour_start,
        baseline_slot_ms + autoscaled_slot_ms as held_slot_ms,
        null as reserved_slot_ms,
        null as on_demand_slot_ms
    from {{ ref('int_reservation_bills') }}
    where is_held
)

select
    region,
    hour_start,
    cast(sum(held_slot_ms) as bigint) as held_slot_ms,
    cast(sum(reserved_slot_ms) as bigint) as reserved_slot_ms,
    cast(sum(on_demand_slot_ms) as bigint) as on_demand_slot_ms,
    cast(max(reserved_slot_ms) as double) / 1000 as reserved_peak_slots,
    cast(max(on_demand_slot_ms) as double) / 1000 as on_demand_peak_slots
from used_and_held
group by region, hour_start
