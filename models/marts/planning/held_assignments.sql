with

records as (
    select
        *,
        regexp_extract(assignee_id, '[^/]*$', 0) as bare_assignee,
        -- An export may have the principal in its statement alone.
        coalesce(
            nullif(principal, ''),
            nullif(regexp_extract(ddl, '(?i)principal *= *[^a-z ]([^"' || chr(39) || ']+)', 1), '')
        ) as recorded_principal
    from {{ ref('int_assignment_changes') }}
),

-- These never change, and ASSIGNMENT_CHANGES has no principal, so any record of the assignment may tell them.
completed as (
    select
        region,
        project_id,
        reservation_name,
        reservation_id,
        assignment_id,
        action,
        state,
        change_timestamp,
        valid_from,
        valid_to,
        missing_since,
        coalesce(bare_assignee, max(bare_assignee) over assignment, cast(assignee_number as string)) as assignee,
        lower(coalesce(assignee_type, max(assignee_type) over assignment)) as recorded_type,
        upper(coalesce(job_type, max(job_type) over assignment)) as job_type,
        coalesce(recorded_principal, max(recorded_principal) over assignment) as principal,
        max(assignee_number) over assignment as assignee_number
    from records
    window assignment as (partition by region, project_id, assignment_id, namesake)
),

numbered_projects as (
    select
        project_id,
        project_number
    from {{ ref('int_project_periods') }}
    union
    select
        project_id,
        project_number
    from {{ ref('int_jobs') }}
    union
    select
        bare_assignee as project_id,
        assignee_number as project_number
    from records
    where lower(assignee_type) = 'project' and bare_assignee != cast(assignee_number as string)
),

project_ids as (
    select
        cast(project_number as string) as number_text,
        min(project_id) as known_id
    from numbered_projects
    where project_number is not null
    group by project_number
),

gone_reservations as (
    select
        region as gone_region,
        reservation_key as gone_key
    from {{ ref('int_known_reservations') }}
    where gone_reason is not null
),

assignments as (
    select
        completed.*,
        coalesce(
            recorded_type, case when known_id is not null or not regexp_like(assignee, '^[0-9]+$') then 'project' end
        ) as assignee_type,
        case
            when recorded_type != 'project' then coalesce(cast(assignee_number as string), assignee)
            else lower(coalesce(known_id, assignee))
        end as assignee_id
    from completed
    left join project_ids on completed.assignee = project_ids.number_text
    left join gone_reservations
        on completed.region = gone_region and {{ slotbook.reservation_key_of('reservation_id') }} = gone_key
    where {{ slotbook.is_current_state() }} and not coalesce(missing_since <= {{ slotbook.clock() }}, false)
        -- BigQuery deletes no reservation that still has an assignment.
        and gone_key is null
        -- One with no job type is a project's scheduling policy, and routes nothing.
        and job_type not in ('', 'JOB_TYPE_UNSPECIFIED')
)

select
    region,
    project_id as admin_project_id,
    reservation_name,
    assignment_id,
    reservation_id,
    assignee_type,
    assignee_id,
    job_type,
    principal,
    coalesce(upper(state) = 'PENDING', false) as is_pending
from assignments
where assignee_type is not null and assignee_id is not null and reservation_name is not null
-- BigQuery allows one of each, so any older one was moved. A snapshot from after the clock comes last.
qualify row_number() over (
        partition by region, assignee_type, assignee_id, job_type, lower(principal)
        order by
            case when change_timestamp <= {{ slotbook.clock() }} then change_timestamp end desc nulls last,
            change_timestamp,
            project_id,
            reservation_name,
            assignment_id
    ) = 1
