-- Each second of the jobs in jobs_by_folder.
with seconds as (
    select * from {{ ref('int_seconds_at_the_clock') }}
    where {{ slotbook.is_retained('creation_time') }} or is_unfinished
),

under_folder as (
    select seconds.*
    from seconds
    inner join {{ ref('current_scope') }} as scope
        on (
            array_contains(seconds.folder_numbers, scope.folder_number)
            -- A folder that moves to another organization leaves its earlier jobs behind.
            and coalesce(seconds.organization_key = scope.organization_key, true)
        )
        -- With no project chosen and several folders that could be meant, all jobs show.
        or scope.has_many_folders
)

select {{ slotbook.declared_columns() }}
from under_folder
