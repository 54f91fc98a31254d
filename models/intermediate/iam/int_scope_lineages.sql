{{ config(materialized='ephemeral') }}

with scope as (
    select * from {{ ref('current_scope') }}
),

policies as (
    select distinct
        resource,
        ancestors
    from {{ ref('int_iam_bindings') }}
    where problem is null
),

projects as (
    select
        'project' as scope,
        project_id,
        folder_number,
        organization_id
    from scope
    union all
    select
        'storage_project' as scope,
        project_id,
        folder_number,
        organization_id
    from {{ ref('current_storage_scope') }}
    union all
    select
        'admin_project' as scope,
        admin.project_id,
        case when admin.project_id = scope.project_id then scope.folder_number end as folder_number,
        case when admin.project_id = scope.project_id then scope.organization_id end as organization_id
    from {{ ref('current_admin_project') }} as admin
    cross join scope
),

-- Policies name a project by its number, which an export of its jobs or tables also has.
exported_numbers as (
    select
        project_id,
        max(project_number) as project_number
    from (
        select
            project_id,
            project_number
        from {{ ref('int_job_events') }}
        where problem is null
        union all
        select
            project_id,
            project_number
        from {{ ref('int_storage_sightings') }}
    ) as exported
    where project_id in (select projects.project_id from projects)
    group by project_id
),

placed as (
    select
        projects.scope,
        'projects/' || projects.project_id as project,
        'projects/' || cast(coalesce(placements.project_number, exported_numbers.project_number) as string)
            as numbered_project,
        transform(
            coalesce(
                folders.folder_numbers,
                case
                    when projects.folder_number is not null then {{ slotbook.array_of(['projects.folder_number']) }}
                end,
                placements.folder_numbers,
                {{ slotbook.missing_value(['bigint']) }}
            ),
            {{ slotbook.each('number') }} 'folders/' || cast(number as string)
        ) as folders,
        'organizations/' || cast(coalesce(projects.organization_id, placements.organization_id) as string)
            as organization,
        coalesce(folders.organization_id is not null or placements.is_complete or placements.has_no_organization, false)
            as is_complete
    from projects
    left join exported_numbers on projects.project_id = exported_numbers.project_id
    left join {{ ref('int_project_placements') }} as placements
        on
            projects.project_id = placements.project_id
            and {{ slotbook.clock() }} >= placements.valid_from and {{ slotbook.clock() }} < placements.valid_to
    left join {{ ref('int_folder_placements') }} as folders
        on
            projects.folder_number = folders.folder_number
            and {{ slotbook.clock() }} >= folders.valid_from and {{ slotbook.clock() }} < folders.valid_to
),

-- Where no hierarchy file reaches the top, an exported policy lists its own resource's ancestors.
completed as (
    select
        placed.scope,
        placed.project,
        placed.numbered_project,
        placed.is_complete or policies.resource is not null as is_complete,
        coalesce(policies.ancestors, concat(placed.folders, {{ slotbook.array_of([
                "coalesce(placed.organization, case when not placed.is_complete then only_organization.resource end, '')"
            ]) }})) as ancestors
    from placed
    cross join (
        select case when count(distinct resource) = 1 then min(resource) end as resource
        from policies as organization_policies
        where organization_policies.resource like 'organizations/%'
    ) as only_organization
    left join policies
        on
            not placed.is_complete
            and policies.resource in (placed.project, placed.numbered_project)
            and array_size(policies.ancestors) > 0
),

above as (
    select
        *,
        filter(ancestors, {{ slotbook.each('name') }} name like 'folders/%' or name like 'organizations/%')
            as containers,
        filter(ancestors, {{ slotbook.each('name') }} name like 'organizations/%') as organizations
    from completed
)

select
    scope,
    coalesce(project, 'the project') as resource,
    concat({{ slotbook.array_of(["coalesce(project, '')", "coalesce(numbered_project, '')"]) }}, containers) as lineage,
    numbered_project is null as may_be_any_project,
    not is_complete as may_be_in_any_folder,
    not is_complete and array_size(organizations) = 0 as may_be_in_any_organization
from above
union all
select
    replace(scope, 'project', 'folder') as scope,
    coalesce(try_element_at(containers, 1), 'the parent folder') as resource,
    containers as lineage,
    false as may_be_any_project,
    not is_complete as may_be_in_any_folder,
    not is_complete and array_size(organizations) = 0 as may_be_in_any_organization
from above
where scope != 'admin_project'
union all
select
    replace(scope, 'project', 'organization') as scope,
    coalesce(try_element_at(organizations, 1), 'the organization') as resource,
    organizations as lineage,
    false as may_be_any_project,
    false as may_be_in_any_folder,
    not is_complete and array_size(organizations) = 0 as may_be_in_any_organization
from above
where scope != 'admin_project'
