{#- Among which rows, and in which order, allocate() shares an amount out. #}
{% set pool_hour = 'region, admin_project_id, edition, hour_start' %}
{% set in_order = 'reservation_key, is_held, recorded_edition' %}

with

held_and_used as (
    select
        region,
        lower(reservation_id) as reservation_key,
        hour_start,
        true as is_held,
        recorded_edition,
        reservation_id,
        admin_project_id,
        baseline_slots * {{ slotbook.millis_between('period_start', 'period_end') }} as baseline_slot_ms,
        standby_slots * {{ slotbook.millis_between('period_start', 'period_end') }} as standby_slot_ms,
        autoscaled_slot_ms,
        0 as used_slot_ms,
        may_borrow,
        borrowed_slot_ms,
        lent_slot_ms,
        has_seconds
    from {{ ref('int_held_periods') }}
    where reservation_id is not null
    union all
    select
        region,
        reservation_key,
        hour_start,
        is_held,
        recorded_edition,
        min(reservation_id) as reservation_id,
        null as admin_project_id,
        0 as baseline_slot_ms,
        0 as standby_slot_ms,
        0 as autoscaled_slot_ms,
        cast(sum(slot_ms) as bigint) as used_slot_ms,
        false as may_borrow,
        null as borrowed_slot_ms,
        null as lent_slot_ms,
        null as has_seconds
    from {{ ref('int_capacity_use') }}
    group by region, reservation_key, hour_start, is_held, recorded_edition
),

reservations as (
    select
        hours.region,
        hours.reservation_key,
        hours.hour_start,
        hours.is_held,
        hours.recorded_edition,
        coalesce(nullif(hours.recorded_edition, 'unknown_edition'), max(editions.edition), 'unknown_edition')
            as edition,
        min(hours.reservation_id) as reservation_id,
        coalesce(
            max(hours.admin_project_id), {{ slotbook.reservation_id_part('hours.reservation_key', 'project_id') }}, ''
        )
            as admin_project_id,
        cast(sum(hours.baseline_slot_ms) as bigint) as baseline_slot_ms,
        cast(sum(hours.standby_slot_ms) as bigint) as standby_slot_ms,
        cast(sum(hours.autoscaled_slot_ms) as bigint) as autoscaled_slot_ms,
        cast(sum(hours.used_slot_ms) as bigint) as used_slot_ms,
        max(hours.may_borrow) as may_borrow,
        cast(sum(hours.borrowed_slot_ms) as bigint) as recorded_borrowed_slot_ms,
        cast(sum(hours.lent_slot_ms) as bigint) as recorded_lent_slot_ms,
        coalesce(min(hours.has_seconds), false) as has_seconds
    from held_and_used as hours
    left join {{ ref('int_reservation_editions') }} as editions
        on hours.region = editions.region and hours.reservation_key = editions.reservation_key
    group by hours.region, hours.reservation_key, hours.hour_start, hours.is_held, hours.recorded_edition
),

pools as (
    select * from {{ ref('int_pool_hours') }}
),

-- Committed slots beyond the baselines are a member of the pool like any reservation.
members as (
    select
        *,
        false as is_commitment
    from reservations
    union all
    select
        region,
        '' as reservation_key,
        hour_start,
        true as is_held,
        edition as recorded_edition,
        edition,
        null as reservation_id,
        admin_project_id,
        0 as baseline_slot_ms,
        0 as standby_slot_ms,
        0 as autoscaled_slot_ms,
        0 as used_slot_ms,
        false as may_borrow,
        null as recorded_borrowed_slot_ms,
        null as recorded_lent_slot_ms,
        false as has_seconds,
        true as is_commitment
    from pools
    where unassigned_slot_ms > 0
),

-- Where a reservation's held slots are unknown, its baseline is what those committed slots most likely cover.
-- Charging them as idle and its use at list price would bill the same slots twice.
claims as (
    select
        members.*,
        coalesce(pools.unassigned_slot_ms, 0) as unassigned_slot_ms,
        coalesce(pools.cost_nanos, 0) as pool_cost_nanos,
        pools.missing_sku as pool_missing_sku,
        coalesce(pools.is_commitment_assumed, false) as is_commitment_assumed,
        case
            when not members.is_held then members.used_slot_ms
            when members.is_commitment and min(members.is_held) over pool then 1
            else 0
        end as claim
    from members
    left join pools
        on members.region = pools.region and members.admin_project_id = pools.admin_project_id
            and members.edition = pools.edition and members.hour_start = pools.hour_start
    window pool as (partition by members.region, members.admin_project_id, members.edition, members.hour_start)
),

assigned as (
    select
        *,
        baseline_slot_ms + {{ slotbook.allocate('unassigned_slot_ms', 'claim', pool_hour, in_order) }} as fixed_slot_ms
    from claims
)

select
    region,
    admin_project_id,
    edition,
    hour_start,
    reservation_key,
    is_held,
    recorded_edition,
    reservation_id,
    fixed_slot_ms as baseline_slot_ms,
    standby_slot_ms,
    case when is_held then autoscaled_slot_ms else greatest(used_slot_ms - fixed_slot_ms, 0) end as autoscaled_slot_ms,
    used_slot_ms,
    -- Standard edition has no idle slot sharing.
    may_borrow and edition != 'standard' as may_borrow,
    recorded_borrowed_slot_ms,
    recorded_lent_slot_ms,
    has_seconds,
    pool_cost_nanos,
    pool_missing_sku,
    is_commitment_assumed
from assigned
