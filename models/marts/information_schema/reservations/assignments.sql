with project_numbers as (
    select distinct
        project_id as numbered_project_id,
        project_number as known_number
    from {{ ref('int_project_placements') }}
)

select
    region,
    coalesce(ddl, {{ slotbook.create_statement(
        'ASSIGNMENT', ['reservation_name', 'assignment_id'],
        texts={'assignee': "lower(assignee_type) || 's/' || assignee_id", 'job_type': 'job_type'},
    ) }}) as ddl,
    project_id,
    coalesce(project_number, admin_project_number) as project_number,
    assignment_id,
    reservation_name,
    job_type,
    assignee_id,
    coalesce(assignee_number, known_number) as assignee_number,
    assignee_type
from {{ slotbook.administered(ref('int_assignment_changes')) }} as changes
left join project_numbers on changes.assignee_id = project_numbers.numbered_project_id
where {{ slotbook.is_current_state() }}
