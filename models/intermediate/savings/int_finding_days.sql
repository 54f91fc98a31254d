{{ config(materialized=slotbook.ledger_materialization()) }}

{#- Fewer days than these say too little of a month. #}
{% set least_complete_days = 14 %}

with

days as (
    select billing_date from {{ ref('int_history_days') }}
    where {{ slotbook.is_in_period('billing_date') }}
),

counted as (
    select
        regions.region,
        count(*) as day_count,
        count(*) filter (
            where days.billing_date between regions.first_whole_day and regions.last_whole_day
            and empty_days.billing_date is null
        ) as complete_day_count
    from {{ ref('whole_days') }} as regions
    cross join days
    left join {{ ref('int_days_without_jobs') }} as empty_days
        on regions.region = empty_days.region and days.billing_date = empty_days.billing_date
    group by regions.region
)

select
    region,
    day_count,
    complete_day_count >= {{ least_complete_days }} as is_long_enough
from counted
