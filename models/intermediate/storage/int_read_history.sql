{{ config(materialized=slotbook.answer_materialization()) }}

{#- Days with jobs may be this far apart at most, where that is their habit. #}
{%- set longest_step_days = 7 %}
{#- A day shows its reads unless more than this share of its jobs hide theirs. #}
{%- set hidden_share = 0.1 %}

with jobs as (
    select
        jobs.region,
        creation_time,
        {{ slotbook.hides_its_tables() }} and coalesce(state, 'DONE') = 'DONE'
        and coalesce(total_bytes_processed, total_bytes_billed, 1) > 0 as is_hidden
    from {{ ref('int_jobs') }} as jobs
    semi join {{ ref('int_storage_snapshots') }} as snapshots on jobs.region = snapshots.region
),

hours as (
    select
        region,
        date_trunc('hour', creation_time) as hour_start,
        count(*) as job_count,
        count(*) filter (where is_hidden) as hidden_count
    from jobs
    group by all
),

days as (
    select
        hours.region,
        calendar.billing_date,
        calendar.day_number,
        sum(hidden_count) > {{ hidden_share }} * sum(job_count) as hides_reads
    from hours
    inner join {{ ref('int_history_days') }} as calendar
        on {{ slotbook.billing_date('hours.hour_start') }} = calendar.billing_date
    group by hours.region, calendar.billing_date, calendar.day_number
),

steps as (
    select
        *,
        day_number - lag(day_number) over (partition by region order by day_number) as step_days,
        max(day_number) over (partition by region) as last_job_number,
        max(case when not hides_reads then day_number end) over (partition by region) as last_shown_number
    from days
),

ranked as (
    select
        *,
        cume_dist() over (partition by region order by step_days nulls first) as step_rank
    from steps
),

-- Nine steps in ten are no longer than the usual one: a day where jobs run daily, three where weekends are quiet.
habits as (
    select
        *,
        min(case when step_rank >= 0.9 then step_days end) over (partition by region) as usual_step_days
    from ranked
),

-- A complete run starts after a hole, or after a day that hides its reads. Such days at the very end are only an
-- export that reaches a little further than the others.
starts as (
    select
        *,
        max(
            case
                when hides_reads then day_number + 1
                when step_days is null or step_days >= least(2 * usual_step_days, {{ longest_step_days + 1 }})
                    then day_number
            end
        ) over (partition by region) as first_number
    from habits
    where day_number <= last_shown_number and last_job_number - last_shown_number <= {{ longest_step_days }}
)

select
    region,
    min(billing_date) as first_day,
    max(billing_date) as last_day,
    max(day_number) - min(day_number) + 1 as complete_days
from starts
where day_number >= first_number
group by region
