-- Jobs of every project in or below the current project's parent folder. A job's folder_numbers are all the folders
-- above its project when it was created: int_placed_jobs gives it those that int_folder_placements walked up to.
-- A script and its children each have rows, as in BigQuery. To count their work once, filter with is_not_script().
with jobs as (
    select * from {{ ref('int_jobs_at_the_clock') }}
    where {{ slotbook.is_retained('creation_time') }} or is_unfinished
),

under_folder as (
    select jobs.*
    from jobs
    inner join {{ ref('current_scope') }} as scope
        on (
            array_contains(jobs.folder_numbers, scope.folder_number)
            -- A folder that moves to another organization leaves its earlier jobs behind.
            and coalesce(jobs.organization_key = scope.organization_key, true)
        )
        -- With no project chosen and several folders that could be meant, all jobs show.
        or scope.has_many_folders
)

select {{ slotbook.declared_columns({'query_info': 'query_info_without_details'}) }}
from under_folder
