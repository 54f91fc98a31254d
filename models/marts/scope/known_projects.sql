with mentions as (
    select
        project_id,
        project_number
    from {{ ref('int_project_periods') }}
    union all
    select
        project_id,
        cast(null as bigint) as project_number
    from {{ ref('admin_projects') }}
)

select
    project_id,
    max(project_number) as project_number
from mentions
group by project_id
