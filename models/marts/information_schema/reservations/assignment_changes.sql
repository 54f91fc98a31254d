select
    region,
    change_timestamp,
    project_id,
    coalesce(project_number, admin_project_number) as project_number,
    assignment_id,
    reservation_name,
    job_type,
    assignee_id,
    assignee_number,
    assignee_type,
    action,
    user_email,
    state
from {{ slotbook.administered(ref('int_assignment_changes')) }} as changes
where {{ slotbook.is_visible_change() }}
