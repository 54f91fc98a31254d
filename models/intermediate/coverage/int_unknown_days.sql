with

job_days as (
    select
        region,
        billing_date,
        count(unpriced_reason) as unpriced_job_count,
        sum(count(*)) over (partition by billing_date) as job_count_of_day
    from {{ ref('int_job_work') }}
    group by region, billing_date
),

unknown_days as (
    select
        'jobs' as gap,
        region as subject,
        billing_date,
        cast(1 as double) as unknown_share
    from {{ ref('int_days_without_jobs') }}
    union all
    select
        'jobs' as gap,
        region as subject,
        billing_date,
        cast(unpriced_job_count as double) / job_count_of_day as unknown_share
    from job_days
    -- Any day has a few unpriced jobs, and the warnings count those.
    where unpriced_job_count * 4 > job_count_of_day
    union all
    select
        'held_slots' as gap,
        reservation_id as subject,
        billing_date,
        unknown_share
    from {{ ref('int_reservation_days') }}
    -- With no such records at all, a reservation is estimated in the same way on every day.
    where has_held_records and unknown_share > 0
)

select
    unknown_days.gap,
    unknown_days.subject,
    calendar.day_number,
    unknown_days.unknown_share
from unknown_days
inner join {{ ref('int_history_days') }} as calendar on unknown_days.billing_date = calendar.billing_date
