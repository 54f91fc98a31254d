with changed_minutes as (
    select distinct
        region as changed_region,
        project_id as changed_project_id,
        reservation_name as changed_name,
        date_trunc('minute', change_timestamp) as changed_minute
    from {{ ref('int_reservation_changes') }}
    where not is_snapshot
)

select
    region,
    autoscale,
    edition,
    ignore_idle_slots,
    labels,
    reservation_group_path,
    period_start,
    per_second_details,
    project_id,
    coalesce(project_number, admin_project_number) as project_number,
    reservation_id,
    reservation_name,
    slot_capacity,
    slots_assigned,
    slots_max_assigned,
    max_slots,
    scaling_mode,
    period_autoscale_slot_seconds,
    is_creation_region
from {{ slotbook.administered(ref('int_reservation_minutes')) }} as minutes
left join changed_minutes
    on
        minutes.region = changed_minutes.changed_region
        and minutes.project_id = changed_minutes.changed_project_id
        and minutes.reservation_name = changed_minutes.changed_name
        and minutes.period_start = changed_minutes.changed_minute
-- Past the retention window, BigQuery keeps only the minutes in which a reservation changed.
where
    period_start <= {{ slotbook.clock() }}
    and ({{ slotbook.is_retained('period_start') }} or changed_minute is not null)
