{{ config(materialized=slotbook.alert_step_materialization()) }}

-- The judged day's month: its cost so far, and the expected cost of each day that is left or not on record.
with

days as (
    select * from {{ ref('int_expected_costs') }}
    where subject = 'total' and method = 'weekday'
),

judged as (
    select
        day_number as judged_day,
        {{ slotbook.date_of_day('day_number') }} as judged_date
    from days
    where is_judged
),

month_days as (
    select
        judged_day,
        explode({{ slotbook.series(
            'judged_day - day(judged_date) + 1', slotbook.day_number('last_day(judged_date)')
        ) }}) as day_number
    from judged
),

priced as (
    select
        month_days.judged_day,
        month_days.day_number > month_days.judged_day as is_left,
        coalesce(days.is_whole and not days.is_mostly_unpriced, false) as is_whole,
        coalesce(days.cost_nanos, 0) as cost_nanos,
        case when coming.has_history then coming.expected_nanos end as expected_nanos
    from month_days
    left join days on month_days.day_number = days.day_number
    left join days as coming on month_days.day_number % 7 = coming.day_number % 7 and coming.cost_nanos is null
)

select
    judged_day,
    cast(sum(cost_nanos) as bigint) as cost_nanos,
    count(*) filter (where is_whole) as whole_day_count,
    count(*) filter (where not is_whole and not is_left) as missing_day_count,
    count(*) filter (where is_left) as left_day_count,
    case when max(is_whole) and min(is_whole or expected_nanos is not null) then
        cast(sum(case when is_whole then cost_nanos else greatest(cost_nanos, expected_nanos) end) as bigint)
    end as forecast_nanos
from priced
group by judged_day
