with

hours as (
    select
        *,
        least(autoscaled_slot_ms, greatest(baseline_slot_ms + autoscaled_slot_ms - used_slot_ms - lent_slot_ms, 0))
            as unused_autoscaled_slot_ms
    from {{ ref('int_reservation_bills') }}
)

select
    billing_date,
    region,
    admin_project_id,
    reservation_id,
    upper(nullif(edition, 'unknown_edition')) as edition,
    {%- for kind in ('baseline', 'autoscaled', 'used', 'borrowed', 'lent', 'unused_autoscaled') %}
        cast(sum({{ kind }}_slot_ms) as bigint) as {{ kind }}_slot_ms,
    {%- endfor %}
    cast(sum(used_slot_ms - borrowed_slot_ms + lent_slot_ms) as double)
    / nullif(sum(baseline_slot_ms + autoscaled_slot_ms), 0) as utilization,
    {{ slotbook.from_nanos('sum(cost_nanos)') }} as cost,
    {{ slotbook.from_nanos('sum(case when is_idle then cost_nanos else 0 * cost_nanos end)') }} as idle_cost,
    {{ slotbook.from_nanos('sum(%s)' % slotbook.portion(
        'autoscaled_nanos', 'unused_autoscaled_slot_ms', 'greatest(autoscaled_slot_ms, 1)'
    )) }} as unused_autoscaled_cost,
    max(not is_held or unexplained_slot_ms > 0) as is_estimated
from hours
group by billing_date, region, admin_project_id, reservation_id, hours.edition
