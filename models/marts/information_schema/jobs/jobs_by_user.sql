-- Jobs that the current principal ran in the current project.
with jobs as (
    select * from {{ ref('int_jobs_at_the_clock') }}
    where {{ slotbook.is_retained('creation_time') }} or is_unfinished
),

in_project as (
    select jobs.*
    from jobs
    inner join {{ ref('current_scope') }} as scope
        -- With no project chosen and several that could be meant, all of them show.
        on jobs.project_id = scope.project_id or scope.has_many_projects
)

select {{ slotbook.declared_columns({'query_info': 'query_info_without_details'}) }}
from in_project
where lower(user_email) = lower({{ slotbook.current_principal() }})
