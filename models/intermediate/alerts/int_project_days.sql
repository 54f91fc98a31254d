{{ config(materialized=slotbook.answer_materialization()) }}

{#- A project is missed on a weekday if it worked on this share of them, and had this share of the day's used cost. -#}
{%- set weeks, least_weeks = 8, 3 -%}
{%- set worked_share = 0.85 -%}
{%- set least_cost_share = 0.25 -%}
{#- After how long a silent project is taken to be retired, and how long a silence that ended can be a gap. -#}
{%- set retired_days, longest_gap_days = 14, 56 %}

-- Each project's cost by day, and an empty row for each day on which a large one is missed.
with

project_days as (
    select
        day_number,
        region,
        project_id,
        sum(cost_nanos) as cost_nanos,
        sum(used_nanos) as used_nanos,
        sum(job_count) as job_count,
        sum(unpriced_job_count) as unpriced_job_count,
        max(has_estimated_slots) as has_estimated_slots
    from {{ ref('int_daily_work') }}
    group by day_number, region, project_id
),

worked_days as (
    select
        day_number,
        project_id,
        max_by(region, (project_days.used_nanos, region)) as region,
        cast(sum(used_nanos) as double) as used_nanos
    from project_days
    -- One owner's share of a project can be quiet with nothing missing.
    where project_id is not null and {{ slotbook.text_setting('slotbook_owner', none) }} is null
    group by day_number, project_id
),

shares as (
    select
        *,
        used_nanos / nullif(sum(used_nanos) over (partition by day_number), 0) as cost_share,
        lead(day_number) over (partition by project_id order by day_number) as next_worked_day,
        min(day_number) over () as first_day
    from worked_days
),

large_projects as (
    select * from shares
    qualify max(cost_share) over (partition by project_id) >= {{ least_cost_share }}
),

silent_days as (
    select
        project_id,
        region,
        day_number as last_worked_day,
        greatest(first_day, day_number - {{ 7 * weeks - 1 }}) as habit_day,
        explode({{ slotbook.series('day_number + 1', 'coalesce(next_worked_day - 1, ' ~ slotbook.judged_day() ~ ')') }})
            as silent_day
    from large_projects
    where next_worked_day - 1 - day_number between 1 and {{ longest_gap_days }}
        or (next_worked_day is null and {{ slotbook.judged_day() }} - day_number between 1 and {{ retired_days }})
),

-- Habits come from the weeks up to the last job, so a silence is no evidence for itself.
habits as (
    select
        silent.project_id,
        silent.region,
        silent.silent_day,
        silent.last_worked_day,
        div(silent.silent_day - silent.habit_day, 7) - div(silent.silent_day - silent.last_worked_day - 1, 7)
            as week_count,
        count(*) as worked_count,
        median(worked.cost_share) as cost_share
    from silent_days as silent
    inner join large_projects as worked
        on silent.project_id = worked.project_id and silent.silent_day % 7 = worked.day_number % 7
            and worked.day_number between silent.habit_day and silent.last_worked_day
    group by silent.project_id, silent.region, silent.silent_day, silent.last_worked_day, silent.habit_day
)

select
    *,
    cast(null as string) as silence
from project_days
union all
select
    silent_day as day_number,
    region,
    project_id,
    0 as cost_nanos,
    0 as used_nanos,
    0 as job_count,
    0 as unpriced_job_count,
    false as has_estimated_slots,
    'No job of this project is loaded after ' || cast({{ slotbook.date_of_day('last_worked_day') }} as string)
    || ', and it usually has ' || {{ slotbook.percent_in_words('cost_share') }} || ' of the used cost on this weekday.'
    || ' Load or pull its jobs. If it was retired, this stops after {{ retired_days }} days.' as silence
from habits
where worked_count >= greatest({{ least_weeks }}, {{ worked_share }} * week_count)
    and cost_share >= {{ least_cost_share }}
