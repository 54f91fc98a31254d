{{ config(materialized=slotbook.answer_materialization()) }}

{#- How far to look for a region's habits, and after how long a silent one is taken to be retired. -#}
{%- set habit_days = slotbook.habit_days() -%}
{#- On what share of such days there must be jobs, for a day with none to be a gap. One region may well be idle while
    the others work, so it takes more. -#}
{%- set total_worked_share = 0.3 -%}
{%- set region_worked_share = 0.75 -%}
{#- On how many days a region must have worked to have habits at all. In a short history, half its days will do. -#}
{%- set least_worked_days = 7 -%}
{#- How far the day's first or last job may drift: an hour for daylight saving and half an hour more, or this many times
    as far as it is seen to. -#}
{%- set drift_minutes = 90 -%}
{%- set drifts = 4 -%}
{#- How many jobs a day show a cut between two loads, and the most of them that such a cut leaves. -#}
{%- set busy_job_count = 12 -%}
{%- set cut_job_share = 0.75 %}

-- No record says what an export left out. So a day lacks records if it lacks the work that such a day usually has.
with

days as (
    select
        *,
        count(first_minute) over (partition by region) as worked_day_count,
        -- A silent region keeps the habits that it had, or in time its last jobs would be all that there is to go by.
        case when region = 'total' then day_number else coalesce(last_worked_day, day_number) end as habit_day
    from {{ ref('int_working_days') }}
    where day_number < today
),

-- A day's peers are the same weekdays around it. In a short history that has none, any day will do.
peers as (
    select
        days.region,
        days.day_number,
        others.job_count,
        others.first_minute,
        others.last_minute,
        (days.day_number - others.day_number) % 7 = 0 as is_same_weekday
    from days
    inner join days as others
        on days.region = others.region and days.day_number != others.day_number
            and others.day_number between days.habit_day - {{ habit_days }} and days.day_number + {{ habit_days }}
    where ((days.day_number - others.day_number) % 7 = 0 or days.history_day_count < 14)
        -- A silence is no evidence for itself, nor is the time before the records. A week with no job is no habit.
        and (others.job_count > 0 or others.last_worked_day != days.last_worked_day)
        and (others.silent_day_count < 7 or days.region != 'total')
),

best_peers as (
    select * from peers
    qualify is_same_weekday = max(is_same_weekday) over (partition by region, day_number)
),

habits as (
    select
        region,
        day_number,
        count(first_minute) as worked_count,
        cast(count(first_minute) as double) / count(*) as worked_share,
        median(nullif(job_count, 0)) as usual_job_count,
        median(first_minute) as usual_start,
        percentile_cont(0.85) within group (order by first_minute) as late_start,
        median(last_minute) as usual_end,
        percentile_cont(0.15) within group (order by last_minute) as early_end
    from best_peers
    group by region, day_number
),

compared as (
    select
        days.*,
        case
            when days.region = 'total' then coalesce(habits.worked_share > {{ total_worked_share }}, true)
            else
                habits.worked_share >= {{ region_worked_share }}
                and (habits.worked_count > 1 or days.history_day_count < 21)
                and days.worked_day_count >= least({{ least_worked_days }}, days.history_day_count / 2)
        end as is_due,
        habits.worked_share,
        habits.usual_job_count >= {{ busy_job_count }} as is_busy,
        habits.early_end >= 24 * 60 - {{ drift_minutes }} as works_to_midnight,
        days.job_count / habits.usual_job_count as job_share,
        days.first_minute - habits.late_start
        > greatest({{ drift_minutes }}, {{ drifts }} * (habits.late_start - habits.usual_start)) as is_late,
        habits.early_end - days.last_minute
        > greatest({{ drift_minutes }}, {{ drifts }} * (habits.usual_end - habits.early_end)) as is_early
    from days
    left join habits on days.region = habits.region and days.day_number = habits.day_number
),

signs as (
    select
        *,
        job_count = 0 and (is_due or (region = 'total' and silent_day_count >= 7 and not has_running_job)) as is_missed,
        -- Where records go on across midnight, a changed schedule is likelier than a cut.
        is_due and is_early and case
            when has_jobs_the_day_after then is_busy and job_share < {{ cut_job_share }}
            else job_share < 1 or (is_busy and works_to_midnight)
        end as is_end_cut,
        is_due and is_late and case
            when has_jobs_the_day_before then is_busy and job_share < {{ cut_job_share }}
            else job_share < 1
        end as is_start_cut
    from compared
),

-- A quiet weekend is not on record either if the records broke off on the Thursday before.
silences as (
    select
        *,
        max(is_missed or is_end_cut) over (partition by region, last_worked_day) as is_broken_off
    from signs
)

select
    region,
    day_number,
    job_count,
    last_local_time,
    case
        when is_end_cut then 'end_cut'
        when is_start_cut then 'start_cut'
        when job_count > 0 then null
        when region = 'total' then case when is_broken_off or last_worked_day is null then 'no_jobs' end
        when last_worked_day is null
            then case when is_broken_off and worked_day_count >= {{ least_worked_days }} then 'not_begun' end
        when next_worked_day is null and silent_day_count > {{ habit_days }} then null
        when is_broken_off and coalesce(worked_share > {{ total_worked_share }}, true) then 'no_jobs'
    end as gap
from silences
