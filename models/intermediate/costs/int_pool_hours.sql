{% set pool_hour = 'region, admin_project_id, edition, hour_start' %}

with

periods as (
    select
        periods.*,
        coalesce(nullif(periods.recorded_edition, 'unknown_edition'), editions.edition, 'unknown_edition') as edition
    from {{ ref('int_held_periods') }} as periods
    left join {{ ref('int_reservation_editions') }} as editions
        on periods.region = editions.region and lower(periods.reservation_id) = editions.reservation_key
    where periods.baseline_slots > 0 or periods.committed_slots > 0
),

steps as (
    select {{ pool_hour }}, period_start as step_time, baseline_slots - committed_slots as slots from periods
    union all
    select {{ pool_hour }}, period_end as step_time, committed_slots - baseline_slots as slots from periods
),

-- A commitment covers the baselines of the same moment only, so the two are compared at every step.
levels as (
    select
        {{ pool_hour }},
        sum(sum(slots)) over in_order as uncommitted_slots,
        {{ slotbook.millis_between('step_time', 'lead(step_time) over in_order') }} as duration_ms
    from steps
    group by {{ pool_hour }}, step_time
    window in_order as (partition by {{ pool_hour }} order by step_time)
),

charges as (
    select
        {{ pool_hour }},
        edition as sku,
        cast(sum(greatest(uncommitted_slots, 0) * duration_ms) as bigint) as slot_ms,
        cast(sum(greatest(-uncommitted_slots, 0) * duration_ms) as bigint) as unassigned_slot_ms
    from levels
    group by all
    union all
    select
        {{ pool_hour }},
        edition || '_' || commitment_plan as sku,
        cast(sum(committed_slots * {{ slotbook.millis_between('period_start', 'period_end') }}) as bigint) as slot_ms,
        0 as unassigned_slot_ms
    from periods
    where committed_slots > 0
    group by {{ pool_hour }}, commitment_plan
)

select
    charges.region,
    charges.admin_project_id,
    charges.edition,
    charges.hour_start,
    cast(sum(charges.unassigned_slot_ms) as bigint) as unassigned_slot_ms,
    cast(sum({{ slotbook.price_of_slot_ms('charges.slot_ms', 'prices.price') }}) as bigint) as cost_nanos,
    min(case when prices.price is null and charges.slot_ms > 0 then charges.sku end) as missing_sku
from charges
left join {{ ref('prices') }} as prices
    on {{ slotbook.is_price_for(
        'prices', 'charges.region', 'charges.sku', slotbook.billing_date('charges.hour_start')
    ) }}
group by all
