{{ config(materialized='table') }}

with projects as (
    select
        resource,
        min(project_number) as project_number
    from {{ ref('int_hierarchy_claims') }}
    where problem is null and resource like 'projects/%'
    group by resource
),

parent_periods as (
    select * from {{ ref('int_parent_periods') }}
),

folders as (
    select * from {{ ref('int_folder_placements') }}
)

select
    split_part(projects.resource, '/', 2) as project_id,
    greatest(parent_periods.valid_from, folders.valid_from, {{ slotbook.beginning_of_time() }}) as valid_from,
    least(parent_periods.valid_to, folders.valid_to, {{ slotbook.end_of_time() }}) as valid_to,
    projects.project_number,
    coalesce(parent_periods.parent_organization_id, folders.organization_id) as organization_id,
    coalesce(folders.folder_numbers, {{ slotbook.missing_value(['bigint']) }}) as folder_numbers,
    coalesce(parent_periods.parent_organization_id, folders.organization_id) is not null as is_complete,
    coalesce(parent_periods.parent = 'none', false) as has_no_organization
from projects
left join parent_periods on projects.resource = parent_periods.resource
left join folders
    on
        parent_periods.parent_folder_number = folders.folder_number
        and parent_periods.valid_from < folders.valid_to
        and parent_periods.valid_to > folders.valid_from
