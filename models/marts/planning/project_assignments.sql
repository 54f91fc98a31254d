with

assignments as (
    select
        *,
        assignee_type = 'project' and not regexp_like(assignee_id, '^[0-9]+$') as names_a_project,
        -- A project of unknown place may be in any folder, and have any number.
        max(assignee_type != 'organization' and regexp_like(assignee_id, '^[0-9]+$'))
            over (partition by region, job_type) as may_be_overridden,
        min(case when assignee_type = 'organization' then assignee_id end) over ()
        = max(case when assignee_type = 'organization' then assignee_id end) over () as has_one_organization
    from {{ ref('held_assignments') }}
    where principal is null
),

projects as (
    select * from {{ ref('int_project_periods') }}
    where valid_from <= {{ slotbook.clock() }} and valid_to > {{ slotbook.clock() }}
),

folder_places as (
    select
        project_id,
        folder_numbers,
        explode({{ slotbook.series('1', 'array_size(folder_numbers)') }}) as distance
    from projects
    where array_size(folder_numbers) > 0
),

ancestors as (
    select
        project_id,
        true as is_placed,
        'folder' as ancestor_type,
        cast(try_element_at(folder_numbers, cast(distance as int)) as string) as ancestor_id,
        distance
    from folder_places
    union all
    select
        project_id,
        is_placed,
        'organization' as ancestor_type,
        cast(organization_key as string) as ancestor_id,
        coalesce(array_size(folder_numbers), 0) + 1 as distance
    from projects
    where organization_key is not null
),

candidates as (
    select
        assignments.*,
        coalesce(ancestors.project_id, assignments.assignee_id) as project_id,
        coalesce(ancestors.distance, 0) as distance
    from assignments
    left join ancestors
        on assignments.assignee_type = ancestors.ancestor_type
            -- The key is 0 while no file names an organization, and every project then counts as inside the only one.
            and (assignments.assignee_id = ancestors.ancestor_id or (ancestor_id = '0' and has_one_organization))
    where assignments.names_a_project or ancestors.is_placed
        or (ancestors.project_id is not null and not assignments.may_be_overridden)
)

select
    region,
    project_id,
    job_type,
    -- Work under a pending assignment runs on demand.
    case when not is_pending then reservation_id end as reservation_id,
    assignee_type,
    assignee_id
from candidates
qualify row_number() over (partition by region, project_id, job_type order by distance) = 1
