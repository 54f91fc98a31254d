{#- Among which rows, and in which order, allocate() shares an amount out. #}
{% set pool_hour = 'region, admin_project_id, edition, hour_start' %}
{% set in_order = 'reservation_key, is_held, recorded_edition' %}

-- Who borrowed whose idle slots. What the timeline records comes first. The rest is inferred from the hour's totals.
with

members as (
    select
        *,
        baseline_slot_ms + standby_slot_ms + autoscaled_slot_ms as held_slot_ms,
        least(coalesce(recorded_borrowed_slot_ms, 0), used_slot_ms) as known_need,
        least(coalesce(recorded_lent_slot_ms, 0), baseline_slot_ms) as known_offer,
        -- Google leaves both figures empty in a second with no sharing, and so does an export that lacks them.
        has_seconds and count(coalesce(recorded_borrowed_slot_ms, recorded_lent_slot_ms)) over pool > 0 as is_recorded,
        cast(
            sum(coalesce(recorded_lent_slot_ms, 0) - coalesce(recorded_borrowed_slot_ms, 0)) over pool as bigint
        ) as lent_to_unrecorded
    from {{ ref('int_pool_members') }}
    where baseline_slot_ms > 0 or autoscaled_slot_ms > 0 or used_slot_ms > 0
    window pool as (partition by region, admin_project_id, edition, hour_start)
),

balanced as (
    select
        *,
        may_borrow and not is_recorded as may_borrow_unrecorded,
        case
            when may_borrow and not is_recorded then greatest(used_slot_ms - known_need - held_slot_ms, 0) else 0
        end as excess,
        case
            -- One that may not borrow still lends, and Google records none of that.
            when is_recorded and may_borrow then 0
            else greatest(
                    least(baseline_slot_ms + autoscaled_slot_ms - used_slot_ms + known_need, baseline_slot_ms)
                    - known_offer,
                    0
                )
        end as inferred_offer
    from members
),

-- A burst can borrow without the hour's use passing what was held. Then only the lender's record shows it.
bursts as (
    select
        *,
        case when may_borrow_unrecorded then used_slot_ms - known_need - excess else 0 end as room,
        cast(greatest(lent_to_unrecorded - sum(excess) over pool, 0) as bigint) as unclaimed
    from balanced
    window pool as (partition by region, admin_project_id, edition, hour_start)
),

needs as (
    select *, excess + least({{ slotbook.allocate('unclaimed', 'room', pool_hour, in_order) }}, room) as inferred_need
    from bursts
),

matched as (
    select
        *,
        cast(least(sum(known_need + inferred_need) over pool, sum(known_offer + inferred_offer) over pool) as bigint)
            as exchanged,
        cast(sum(known_need) over pool as bigint) as pool_known_need,
        cast(sum(known_offer) over pool as bigint) as pool_known_offer
    from needs
    window pool as (partition by region, admin_project_id, edition, hour_start)
),

shared as (
    select
        *,
        {{ slotbook.allocate('least(exchanged, pool_known_need)', 'known_need', pool_hour, in_order) }}
        + {{ slotbook.allocate('greatest(exchanged - pool_known_need, 0)', 'inferred_need', pool_hour, in_order) }}
            as borrowed_slot_ms,
        {{ slotbook.allocate('least(exchanged, pool_known_offer)', 'known_offer', pool_hour, in_order) }}
        + {{ slotbook.allocate('greatest(exchanged - pool_known_offer, 0)', 'inferred_offer', pool_hour, in_order) }}
            as lent_slot_ms
    from matched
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
    {{ slotbook.billing_date('hour_start') }} as billing_date,
    baseline_slot_ms,
    standby_slot_ms,
    autoscaled_slot_ms,
    used_slot_ms,
    borrowed_slot_ms,
    lent_slot_ms,
    case
        -- Google lets use pass the slots held a little, and bills none of it. Up to a twentieth is taken for that.
        when not may_borrow_unrecorded and 20 * used_slot_ms <= 21 * (held_slot_ms + borrowed_slot_ms) then 0
        else greatest(used_slot_ms - held_slot_ms - borrowed_slot_ms, 0)
    end as unexplained_slot_ms,
    pool_cost_nanos,
    pool_missing_sku,
    is_commitment_assumed
from shared
