-- Each second of the jobs in jobs_by_project.
with seconds as (
    select * from {{ ref('int_seconds_at_the_clock') }}
    where {{ slotbook.is_retained('creation_time') }} or is_unfinished
),

in_project as (
    select * from seconds
    where project_id = scope_project_id or has_many_projects
)

select {{ slotbook.declared_columns() }}
from in_project
