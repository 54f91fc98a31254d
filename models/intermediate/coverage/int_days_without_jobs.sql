with

regions as (
    select
        region,
        sum(job_count) as job_count
    from {{ ref('int_project_regions') }}
    group by region
),

-- A region that runs the odd job has empty days by nature.
busy_regions as (
    select region
    from regions
    qualify job_count * 20 >= max(job_count) over ()
),

job_hours as (
    select distinct
        region,
        date_trunc('hour', last_observed_time) as hour_start
    from {{ ref('int_jobs') }}
)

select
    busy_regions.region,
    calendar.billing_date
from busy_regions
cross join {{ ref('int_history_days') }} as calendar
except
select
    region,
    {{ slotbook.billing_date('hour_start') }} as billing_date
from job_hours
