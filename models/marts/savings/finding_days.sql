{#- Fewer days than these say too little of a month. #}
{% set least_complete_days = 14 %}
{% set longest_quiet_days = 7 %}

-- A weekend with no jobs is part of a month. A long and unusual silence is a hole between two exports, and is not.
with

job_hours as (
    select distinct
        region,
        date_trunc('hour', creation_time) as hour_start
    from {{ ref('int_jobs') }}
),

job_days as (
    select distinct
        region,
        {{ slotbook.billing_date('hour_start') }} as billing_date
    from job_hours
),

steps as (
    select
        region,
        billing_date,
        lag(billing_date) over (partition by region order by billing_date) as previous_date
    from job_days
),

measured as (
    select
        *,
        {{ slotbook.days_between('previous_date', 'billing_date') }} as step_days
    from steps
),

habits as (
    select
        region,
        median(step_days) as usual_step_days
    from measured
    group by region
),

covered as (
    select
        measured.region,
        calendar.billing_date,
        calendar.billing_date = measured.billing_date as has_jobs
    from measured
    inner join habits on measured.region = habits.region
    inner join {{ ref('int_history_days') }} as calendar
        on calendar.billing_date
            between coalesce(measured.previous_date + 1, measured.billing_date) and measured.billing_date
    where {{ slotbook.is_in_period('calendar.billing_date') }} and (
            calendar.billing_date = measured.billing_date
            or measured.step_days <= greatest({{ longest_quiet_days }}, 3 * habits.usual_step_days)
        )
)

select
    covered.region,
    min(covered.billing_date) as first_day,
    max(covered.billing_date) as last_day,
    count(*) as day_count,
    sum(case
        when covered.billing_date < whole.first_whole_day then coalesce(whole.first_day_share, 1)
        when covered.billing_date > whole.last_whole_day then coalesce(whole.last_day_share, 1)
        else 1
    end) as loaded_days,
    count(*) filter (
        where covered.has_jobs and covered.billing_date between whole.first_whole_day and whole.last_whole_day
    ) >= {{ least_complete_days }} as is_long_enough
from covered
inner join {{ ref('whole_days') }} as whole on covered.region = whole.region
group by covered.region
