select
    region,
    change_timestamp,
    project_id,
    coalesce(project_number, admin_project_number) as project_number,
    capacity_commitment_id,
    commitment_plan,
    state,
    slot_count,
    action,
    user_email,
    commitment_start_time,
    commitment_end_time,
    failure_status,
    renewal_plan,
    edition,
    is_flat_rate
from {{ slotbook.administered(ref('int_commitment_changes')) }} as changes
where {{ slotbook.is_visible_change() }}
