with

seconds as (
    select
        region,
        date_trunc('hour', period_start) as hour_start,
        sum(case when reservation_id is not null then slot_ms end) as reserved_slot_ms,
        sum(case when reservation_id is null then slot_ms end) as on_demand_slot_ms
    from {{ ref('slot_demand') }}
    -- Grouping by the hour too lets a filter on it reach the seconds.
    group by region, date_trunc('hour', period_start), period_start
),

used_and_held as (
    select
        region,
        hour_start,
        null as held_slot_ms,
        reserved_slot_ms,
        on_demand_slot_ms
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
