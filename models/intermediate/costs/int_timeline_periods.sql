{{ config(materialized='appended') }}

with

touched_hours as (
    select
        date_trunc('hour', period_start) as hour_start,
        max(batch) as batch
    from {{ ref('int_reservation_minute_records') }}
    where {{ slotbook.has_arrived() }} and problem is null
    group by all
),

detailed as (
    select
        *,
        transform(per_second_details, {{ slotbook.each('detail') }} detail.slots_assigned) as baselines,
        transform(per_second_details, {{ slotbook.each('detail') }} detail.autoscale_current_slots) as autoscaled,
        transform(per_second_details, {{ slotbook.each('detail') }} detail.borrowed_slots) as borrowed,
        transform(per_second_details, {{ slotbook.each('detail') }} detail.lent_slots) as lent
    from {{ ref('int_reservation_minutes') }}
    where period_start >= (select min(touched_hours.hour_start) from touched_hours)
),

minutes as (
    select
        region,
        project_id as admin_project_id,
        reservation_id,
        edition,
        date_trunc('hour', period_start) as hour_start,
        period_start,
        -- Both regions of a failover reservation list its baseline, and Google bills it in the first.
        not coalesce(is_creation_region, true) as is_standby,
        coalesce(array_max(baselines), slots_assigned, slot_capacity) as baseline_slots,
        case when array_min(baselines) != array_max(baselines) then per_second_details end as resized_seconds,
        1000 * coalesce(
            period_autoscale_slot_seconds, {{ slotbook.array_sum('autoscaled') }}, 60 * autoscale.current_slots, 0
        ) as autoscaled_slot_ms,
        {{ slotbook.may_borrow('detailed') }} as may_borrow,
        1000 * {{ slotbook.array_sum('borrowed') }} as borrowed_slot_ms,
        1000 * {{ slotbook.array_sum('lent') }} as lent_slot_ms,
        coalesce(array_size(per_second_details), 0) > 0 as has_seconds
    from detailed
),

seconds as (
    select
        region,
        admin_project_id,
        reservation_id,
        edition,
        hour_start,
        is_standby,
        period_start,
        autoscaled_slot_ms,
        may_borrow,
        explode(resized_seconds) as detail
    from minutes
    where resized_seconds is not null
),

ticks as (
    select
        region,
        admin_project_id,
        reservation_id,
        edition,
        hour_start,
        is_standby,
        period_start,
        period_start + interval '1' minute as period_end,
        baseline_slots,
        autoscaled_slot_ms,
        may_borrow,
        borrowed_slot_ms,
        lent_slot_ms,
        has_seconds
    from minutes
    where resized_seconds is null and baseline_slots is not null
    union all
    select
        region,
        admin_project_id,
        reservation_id,
        edition,
        hour_start,
        is_standby,
        detail.start_time as period_start,
        detail.start_time + interval '1' second as period_end,
        coalesce(detail.slots_assigned, 0) as baseline_slots,
        case when row_number() over in_minute = 1 then autoscaled_slot_ms else 0 end as autoscaled_slot_ms,
        may_borrow,
        1000 * detail.borrowed_slots as borrowed_slot_ms,
        1000 * detail.lent_slots as lent_slot_ms,
        true as has_seconds
    from seconds
    where date_trunc('minute', detail.start_time) = seconds.period_start
    window in_minute as (partition by region, reservation_id, seconds.period_start order by detail.start_time)
),

periods as (
    {{ slotbook.join_adjacent_periods('ticks') }}
)

select
    periods.*,
    touched_hours.batch
from periods
inner join touched_hours on periods.hour_start = touched_hours.hour_start
