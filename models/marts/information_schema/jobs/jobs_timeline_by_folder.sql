-- Each second of the jobs in jobs_by_folder.
with seconds as (
    select * from {{ ref('int_seconds_at_the_clock') }}
    where {{ slotbook.is_retained('creation_time') }} or is_unfinished
),

under_folder as (
    select * from seconds
    where
        (
            array_contains(folder_numbers, scope_folder_number)
            and coalesce(organization_key = scope_organization_key, true)
        )
        or has_many_folders
)

select {{ slotbook.declared_columns() }}
from under_folder
