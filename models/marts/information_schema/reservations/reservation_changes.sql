select
    region,
    change_timestamp,
    project_id,
    coalesce(project_number, admin_project_number) as project_number,
    reservation_name,
    ignore_idle_slots,
    action,
    slot_capacity,
    user_email,
    target_job_concurrency,
    autoscale,
    edition,
    primary_location,
    secondary_location,
    original_primary_location,
    labels,
    reservation_group_path,
    max_slots,
    scaling_mode
from {{ slotbook.administered(ref('int_reservation_changes')) }} as changes
where {{ slotbook.is_visible_change() }}
