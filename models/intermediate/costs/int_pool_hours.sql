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
    select
        region,
        admin_project_id,
        edition,
        hour_start,
        period_start as step_time,
        baseline_slots - committed_slots as slots
    from periods
    union all
    select
        region,
        admin_project_id,
        edition,
        hour_start,
        period_end as step_time,
        committed_slots - baseline_slots as slots
    from periods
),

-- A commitment covers the baselines of the same moment only, so the two are compared at every step.
levels as (
    select
        region,
        admin_project_id,
        edition,
        hour_start,
        sum(sum(slots)) over in_order as uncommitted_slots,
        {{ slotbook.millis_between('step_time', 'lead(step_time) over in_order') }} as duration_ms
    from steps
    group by region, admin_project_id, edition, hour_start, step_time
    window in_order as (partition by region, admin_project_id, edition, hour_start order by step_time)
),

charges as (
    select
        region,
        admin_project_id,
        edition,
        hour_start,
        edition as sku,
        false as is_committed,
        false as is_assumed,
        cast(sum(greatest(uncommitted_slots, 0) * duration_ms) as bigint) as slot_ms,
        cast(sum(greatest(-uncommitted_slots, 0) * duration_ms) as bigint) as unassigned_slot_ms
    from levels
    group by all
    union all
    select
        periods.region,
        periods.admin_project_id,
        periods.edition,
        periods.hour_start,
        -- A plan that the seed lacks is reported as a missing price.
        coalesce(skus.sku, periods.commitment_plan) as sku,
        true as is_committed,
        max(periods.is_assumed) as is_assumed,
        cast(sum(periods.committed_slots * {{ slotbook.millis_between('period_start', 'period_end') }}) as bigint)
            as slot_ms,
        0 as unassigned_slot_ms
    from periods
    left join {{ ref('skus') }} as skus
        on periods.edition = skus.edition and periods.commitment_plan = skus.commitment_plan
    where periods.committed_slots > 0
    group by all
),

dated as (
    select *, {{ slotbook.billing_date('hour_start') }} as billing_date
    from charges
),

priced as (
    select
        dated.*,
        {{ slotbook.price_of_slot_ms('dated.slot_ms', 'prices.price') }} as nanos
    from dated
    left join {{ ref('prices') }} as prices
        on {{ slotbook.is_price_for('prices', 'dated.region', 'dated.sku', 'dated.billing_date') }}
)

select
    region,
    admin_project_id,
    edition,
    hour_start,
    billing_date,
    cast(sum(unassigned_slot_ms) as bigint) as unassigned_slot_ms,
    cast(sum(nanos) as bigint) as cost_nanos,
    cast(sum(case when is_committed and nanos is not null then nanos else 0 end) as bigint) as committed_nanos,
    max(is_assumed) as is_commitment_assumed,
    min(case when nanos is null and slot_ms > 0 then sku end) as missing_sku
from priced
group by region, admin_project_id, edition, hour_start, billing_date
