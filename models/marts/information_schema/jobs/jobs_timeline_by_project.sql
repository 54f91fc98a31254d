-- Each second of the jobs in jobs_by_project.
with seconds as (
    select * from {{ ref('int_seconds_at_the_clock') }}
    where {{ slotbook.is_retained('creation_time') }} or is_unfinished
),

in_project as (
    select seconds.*
    from seconds
    inner join {{ ref('current_scope') }} as scope
        -- With no project chosen and several that could be meant, all of them show.
        on seconds.project_id = scope.project_id or scope.has_many_projects
)

select {{ slotbook.declared_columns() }}
from in_project
