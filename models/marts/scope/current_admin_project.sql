with candidates as (
    select distinct project_id from {{ ref('admin_projects') }}
),

chosen as (
    select
        coalesce({{ slotbook.current_project() }}, case when count(*) = 1 then min(project_id) end) as project_id,
        case
            when {{ slotbook.current_project() }} is null and count(*) > 1
                then
                    'The store has reservations of ' || cast(count(*) as string) || ' admin projects, such as '
                    || min(project_id) || ' and ' || max(project_id) || '. Choose one with --project.'
        end as problem
    from candidates
)

select
    chosen.project_id,
    chosen.problem,
    min(placements.project_number) as project_number
from chosen
left join {{ ref('int_project_placements') }} as placements on chosen.project_id = placements.project_id
group by chosen.project_id, chosen.problem
