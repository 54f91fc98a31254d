with

history as (
    select
        min(first_creation_time) as first_time,
        max(last_creation_time) as last_time
    from {{ ref('int_project_regions') }}
),

-- Hours are counted because a change of the clocks makes a day of 23 or 25.
hours as (
    select
        *,
        {{ slotbook.hours_of("first_time - interval '25' hour", "last_time + interval '25' hour") }} as hour_start
    from history
),

days as (
    select
        {{ slotbook.billing_date('hour_start') }} as billing_date,
        count(*) * 3600000 as day_ms
    from hours
    where {{ slotbook.billing_date('hour_start') }}
        between {{ slotbook.billing_date('first_time') }} and {{ slotbook.billing_date('last_time') }}
    group by all
)

select
    *,
    row_number() over (order by billing_date) as day_number
from days
