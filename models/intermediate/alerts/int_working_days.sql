{{ config(materialized=slotbook.answer_materialization()) }}

-- When jobs were created on each day up to the clock's, in each region and in all together, which is called total.
with

minutes as (
    select
        region,
        date_trunc('minute', creation_time) as minute_start,
        count(*) as job_count,
        max(last_observed_time) as end_time
    from {{ ref('int_jobs') }}
    where creation_time <= {{ slotbook.clock() }}
    group by all
),

local_minutes as (
    select
        *,
        from_utc_timestamp(minute_start, '{{ slotbook.billing_time_zone() }}') as local_time,
        {{ slotbook.day_number(slotbook.billing_date('minute_start')) }} as day_number,
        explode({{ slotbook.array_of(["'total'", 'region']) }}) as region_or_total
    from minutes
),

worked_days as (
    select
        region_or_total as region,
        day_number,
        sum(job_count) as job_count,
        min(60 * hour(local_time) + minute(local_time)) as first_minute,
        max(60 * hour(local_time) + minute(local_time)) as last_minute,
        max(local_time) as last_local_time,
        {{ slotbook.day_number(slotbook.billing_date('max(end_time)')) }} as last_end_day
    from local_minutes
    group by region_or_total, day_number
),

span as (
    select
        least(coalesce(min(day_number), {{ slotbook.judged_day() }}), {{ slotbook.judged_day() }}) as first_day,
        coalesce(max(day_number), {{ slotbook.judged_day() }}) as last_day,
        {{ slotbook.judged_day() }} + 1 as today
    from worked_days
),

calendar as (
    select
        *,
        explode({{ slotbook.series('first_day', 'today') }}) as day_number
    from span
),

regions as (
    select region from worked_days
    union distinct
    select 'total' as region
),

days as (
    select
        regions.region,
        calendar.day_number,
        calendar.today,
        calendar.last_day - calendar.first_day + 1 as history_day_count,
        cast(coalesce(worked.job_count, 0) as bigint) as job_count,
        worked.first_minute,
        worked.last_minute,
        max(worked.last_local_time) over so_far as last_local_time,
        max(worked.day_number) over so_far as last_worked_day,
        min(worked.day_number) over from_now_on as next_worked_day,
        coalesce(max(worked.last_end_day) over so_far > calendar.day_number, false) as has_running_job
    from regions
    cross join calendar
    left join worked_days as worked on regions.region = worked.region and calendar.day_number = worked.day_number
    -- A clock that is years past the records needs no row for each day between.
    where calendar.day_number <= calendar.last_day + 7 or calendar.day_number >= calendar.today - 70
    window
        so_far as (partition by regions.region order by calendar.day_number rows unbounded preceding),
        from_now_on as (partition by regions.region order by calendar.day_number desc rows unbounded preceding)
)

select
    *,
    case when job_count = 0 then coalesce(next_worked_day, today) - last_worked_day - 1 else 0 end as silent_day_count,
    coalesce(lag(job_count) over (partition by region order by day_number), 0) > 0 as has_jobs_the_day_before,
    coalesce(lead(job_count) over (partition by region order by day_number), 0) > 0 as has_jobs_the_day_after
from days
