{{ config(materialized='table') }}

with recursive folders as (
    select
        resource,
        cast(split_part(resource, '/', 2) as bigint) as folder_number,
        max_by(display_name, (valid_from, display_name)) filter (where display_name is not null) as display_name
    from {{ ref('int_hierarchy_claims') }}
    where problem is null and resource like 'folders/%'
    group by resource
),

parent_periods as (
    select * from {{ ref('int_parent_periods') }}
),

folder_numbers as (
    select folder_number from folders
    union
    select parent_folder_number from parent_periods
    where parent_folder_number is not null
),

-- A folder whose parent no file gives has one period, with no parent.
steps as (
    select
        folder_numbers.folder_number,
        parent_periods.parent_folder_number,
        parent_periods.parent_organization_id,
        coalesce(parent_periods.valid_from, {{ slotbook.beginning_of_time() }}) as valid_from,
        coalesce(parent_periods.valid_to, {{ slotbook.end_of_time() }}) as valid_to
    from folder_numbers
    left join parent_periods on 'folders/' || cast(folder_numbers.folder_number as string) = parent_periods.resource
),

-- Each step up narrows the period to the time in which the whole chain held.
walk as (
    select
        folder_number,
        valid_from,
        valid_to,
        {{ slotbook.array_of(['folder_number']) }} as folder_numbers,
        parent_folder_number,
        parent_organization_id
    from steps
    union all
    select
        walk.folder_number,
        greatest(walk.valid_from, steps.valid_from) as valid_from,
        least(walk.valid_to, steps.valid_to) as valid_to,
        concat(walk.folder_numbers, {{ slotbook.array_of(['steps.folder_number']) }})
            as folder_numbers,
        steps.parent_folder_number,
        steps.parent_organization_id
    from walk
    inner join steps
        on
            walk.parent_folder_number = steps.folder_number
            and walk.valid_from < steps.valid_to
            and walk.valid_to > steps.valid_from
    where not array_contains(walk.folder_numbers, steps.folder_number)
)

select
    walk.folder_number,
    walk.valid_from,
    walk.valid_to,
    walk.parent_organization_id as organization_id,
    folders.display_name,
    walk.folder_numbers,
    walk.parent_folder_number is not null as has_cycle
from walk
left join folders on walk.folder_number = folders.folder_number
where walk.parent_folder_number is null or array_contains(walk.folder_numbers, walk.parent_folder_number)
