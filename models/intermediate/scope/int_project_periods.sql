{{ config(materialized='table') }}

with placements as (
    select * from {{ ref('int_project_placements') }}
),

folders as (
    select * from {{ ref('int_folder_placements') }}
),

from_files as (
    select * from placements
    qualify bool_or(is_complete or has_no_organization or array_size(folder_numbers) > 0)
            over (partition by project_id)
),

storage as (
    select * from {{ ref('int_storage_sightings') }}
),

exported as (
    select
        project_id,
        folder_numbers,
        creation_time as row_time
    from {{ ref('int_jobs') }}
    union all
    select
        project_id,
        folder_numbers,
        seen_at as row_time
    from storage
),

-- Where no file places a project, the folder_numbers in its exported jobs and tables do.
sightings as (
    select
        project_id,
        folder_numbers,
        min(row_time) as seen_at
    from exported
    where
        array_size(folder_numbers) > 0
        and project_id not in (select from_files.project_id from from_files)
    group by project_id, folder_numbers, cast(row_time as date)
),

moves as (
    select * from sightings
    qualify
        folder_numbers is distinct from
        lag(folder_numbers) over (partition by project_id order by seen_at, folder_numbers)
),

from_exports as (
    select
        project_id,
        folder_numbers,
        seen_at,
        case when row_number() over history = 1 then {{ slotbook.beginning_of_time() }} else seen_at end as valid_from,
        coalesce(lead(seen_at) over history, {{ slotbook.end_of_time() }}) as valid_to
    from moves
    window history as (partition by project_id order by seen_at, folder_numbers)
),

unplaced as (
    select project_id from {{ ref('int_project_regions') }}
    union
    select project_id from storage
    union
    select project_id from placements
    except
    select project_id from from_files
    except
    select project_id from from_exports
),

periods as (
    select
        project_id,
        valid_from,
        valid_to,
        organization_id,
        folder_numbers,
        has_no_organization,
        true as is_placed
    from from_files
    union all
    select
        from_exports.project_id,
        from_exports.valid_from,
        from_exports.valid_to,
        folders.organization_id,
        from_exports.folder_numbers,
        false as has_no_organization,
        true as is_placed
    from from_exports
    left join folders
        on
            try_element_at(from_exports.folder_numbers, -1) = folders.folder_number
            and from_exports.seen_at >= folders.valid_from and from_exports.seen_at < folders.valid_to
    union all
    select
        project_id,
        {{ slotbook.beginning_of_time() }} as valid_from,
        {{ slotbook.end_of_time() }} as valid_to,
        cast(null as bigint) as organization_id,
        {{ slotbook.missing_value(['bigint']) }} as folder_numbers,
        false as has_no_organization,
        false as is_placed
    from unplaced
),

-- While the store knows at most one organization, whatever is not known to be elsewhere is in it.
organizations as (
    select case when count(distinct organization_id) <= 1 then coalesce(max(organization_id), 0) end as assumed_key
    from (
        select organization_id from placements
        union all
        select organization_id from folders
    ) as known
),

numbers as (
    select
        project_id,
        min(project_number) as project_number
    from placements
    group by project_id
),

with_jobs as (
    select distinct project_id from {{ ref('int_project_regions') }}
),

with_storage as (
    select distinct project_id from storage
)

select
    periods.project_id,
    periods.valid_from,
    periods.valid_to,
    numbers.project_number,
    periods.folder_numbers,
    coalesce(periods.organization_id, case when not periods.has_no_organization then organizations.assumed_key end)
        as organization_key,
    periods.has_no_organization,
    periods.is_placed,
    with_jobs.project_id is not null as has_jobs,
    organizations.assumed_key as assumed_organization_key,
    with_storage.project_id is not null as has_storage
from periods
cross join organizations
left join numbers on periods.project_id = numbers.project_id
left join with_jobs on periods.project_id = with_jobs.project_id
left join with_storage on periods.project_id = with_storage.project_id
