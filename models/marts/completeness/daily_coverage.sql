with counted as (
    select
        region,
        div(unix_millis(creation_time), 86400000) as day_number,
        count(*) as job_count,
        count(distinct project_id) as project_count,
        count(*) filter (where state != 'DONE') as unfinished_job_count,
        count(*) filter (where is_redacted) as redacted_job_count
    from {{ ref('int_jobs') }}
    group by all
),

-- A region runs on to the store's last whole day, so that one whose loads have stopped shows up.
spans as (
    select
        region,
        min(day_number) as first_day,
        greatest(max(day_number), max(max(day_number)) over () - 1) as last_day
    from counted
    group by region
),

calendar as (
    select
        region,
        explode({{ slotbook.series('first_day', 'last_day') }}) as day_number
    from spans
)

select
    calendar.region,
    cast(timestamp_millis(calendar.day_number * 86400000) as date) as creation_date,
    coalesce(counted.job_count, 0) as job_count,
    coalesce(counted.project_count, 0) as project_count,
    coalesce(counted.unfinished_job_count, 0) as unfinished_job_count,
    coalesce(counted.redacted_job_count, 0) as redacted_job_count
from calendar
left join counted on calendar.region = counted.region and calendar.day_number = counted.day_number
