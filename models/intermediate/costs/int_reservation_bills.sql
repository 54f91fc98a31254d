{{ config(
    materialized='appended',
    partition_by=slotbook.partitions(['billing_date']),
    pre_hook='{{ slotbook.forget_unsettled_days() }}',
) }}

{#- Among which rows, and in which order, allocate() shares an amount out. #}
{% set pool_hour = 'region, admin_project_id, edition, hour_start' %}
{% set in_order = 'reservation_key, is_held, recorded_edition' %}

with

autoscaling as (
    select
        hours.*,
        days.day_version,
        coalesce({{ slotbook.price_of_slot_ms('hours.autoscaled_slot_ms', 'prices.price') }}, 0) as autoscaled_nanos,
        coalesce(
            hours.pool_missing_sku,
            case when prices.price is null and hours.autoscaled_slot_ms > 0 then hours.edition end
        ) as own_missing_sku
    from {{ ref('int_reservation_hours') }} as hours
    left join {{ ref('int_ledger_days') }} as days on hours.billing_date = days.billing_date
    left join {{ ref('prices') }} as prices
        on {{ slotbook.is_price_for('prices', 'hours.region', 'hours.edition', 'hours.billing_date') }}
    where days.is_settled is not true
),

-- Commitments belong to the pool, so every baseline in it pays the same blended rate.
held as (
    select
        *,
        autoscaled_nanos + {{ slotbook.allocate('pool_cost_nanos', 'baseline_slot_ms', pool_hour, in_order) }}
            as held_nanos,
        baseline_slot_ms + standby_slot_ms + autoscaled_slot_ms as held_slot_ms,
        used_slot_ms - borrowed_slot_ms as own_slot_ms
    from autoscaling
),

-- Borrowers share the lender's whole bill with its own jobs. The part of it that is used is the slot time of each at
-- the lender's average price for a slot held.
lent as (
    select
        *,
        coalesce({{ slotbook.portion('held_nanos', 'lent_slot_ms', 'lent_slot_ms + own_slot_ms') }}, 0) as lent_nanos,
        coalesce({{ slotbook.portion('held_nanos', 'lent_slot_ms', 'held_slot_ms') }}, 0) as lent_used_nanos,
        coalesce({{ slotbook.portion('held_nanos', 'least(own_slot_ms, held_slot_ms)', 'held_slot_ms') }}, 0)
            as own_used_nanos
    from held
),

pooled as (
    select
        *,
        cast(sum(lent_nanos) over pool as bigint) as pool_lent_nanos,
        cast(sum(lent_used_nanos) over pool as bigint) as pool_lent_used_nanos,
        coalesce(own_missing_sku, case
            when borrowed_slot_ms > 0 then min(case when lent_slot_ms > 0 then own_missing_sku end) over pool
        end) as missing_sku
    from lent
    window pool as (partition by region, admin_project_id, edition, hour_start)
),

paid as (
    select
        *,
        held_nanos - lent_nanos + {{ slotbook.allocate('pool_lent_nanos', 'borrowed_slot_ms', pool_hour, in_order) }}
            as cost_nanos,
        own_used_nanos + {{ slotbook.allocate('pool_lent_used_nanos', 'borrowed_slot_ms', pool_hour, in_order) }}
            as used_nanos
    from pooled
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
    billing_date,
    baseline_slot_ms,
    autoscaled_slot_ms,
    used_slot_ms,
    borrowed_slot_ms,
    lent_slot_ms,
    unexplained_slot_ms,
    is_commitment_assumed and baseline_slot_ms + borrowed_slot_ms > 0 as is_commitment_assumed,
    used_slot_ms = 0 and lent_slot_ms = 0 as is_idle,
    case when own_missing_sku is null then held_nanos end as held_nanos,
    case when own_missing_sku is null then autoscaled_nanos end as autoscaled_nanos,
    case when missing_sku is null then cost_nanos end as cost_nanos,
    -- The two are rounded apart, so the used part could pass the whole by a billionth.
    case when missing_sku is null then least(used_nanos, cost_nanos) end as used_nanos,
    missing_sku,
    day_version
from paid
