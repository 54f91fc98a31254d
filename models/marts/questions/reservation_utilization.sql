with

hours as (
    select
        *,
        least(autoscaled_slot_ms, greatest(baseline_slot_ms + autoscaled_slot_ms - used_slot_ms - lent_slot_ms, 0))
            as unused_autoscaled_slot_ms
    from {{ ref('int_reservation_bills') }}
),

priced_hours as (
    select
        *,
        {{ slotbook.portion('autoscaled_nanos', 'unused_autoscaled_slot_ms', 'greatest(autoscaled_slot_ms, 1)') }}
            as unused_autoscaled_nanos
    from hours
)

select
    billing_date,
    region,
    admin_project_id,
    reservation_id,
    upper(nullif(edition, 'unknown_edition')) as edition,
    cast(sum(baseline_slot_ms) as bigint) as baseline_slot_ms,
    cast(sum(autoscaled_slot_ms) as bigint) as autoscaled_slot_ms,
    cast(sum(used_slot_ms) as bigint) as used_slot_ms,
    cast(sum(borrowed_slot_ms) as bigint) as borrowed_slot_ms,
    cast(sum(lent_slot_ms) as bigint) as lent_slot_ms,
    cast(sum(unused_autoscaled_slot_ms) as bigint) as unused_autoscaled_slot_ms,
    {{ slotbook.utilization() }} as utilization,
    {{ slotbook.from_nanos('sum(cost_nanos)') }} as cost,
    {{ slotbook.from_nanos('sum(case when is_idle then cost_nanos else 0 * cost_nanos end)') }} as idle_cost,
    {{ slotbook.from_nanos('sum(unused_autoscaled_nanos)') }} as unused_autoscaled_cost,
    max(not is_held or unexplained_slot_ms > 0 or is_commitment_assumed) as is_estimated,
    {{ slotbook.from_nanos('sum(used_nanos)') }} as used_cost,
    {{ slotbook.from_nanos('sum(cost_nanos - used_nanos)') }} as unused_cost
from priced_hours
group by billing_date, region, admin_project_id, reservation_id, priced_hours.edition
