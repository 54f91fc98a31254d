{{ config(materialized=slotbook.answer_materialization()) }}

{#- A rise is going on if this many last days, or a whole working week, passed the expected cost by this share. -#}
{%- set rising_days, working_week_days = 3, slotbook.working_week_days() -%}
{%- set share_of_expected = 0.25 %}

-- Each subject on the judged day. The total has the forecast for that day's month.
with

all_days as (
    select * from {{ ref('int_explained_days') }}
),

days as (
    select
        *,
        coalesce(is_whole and not is_mostly_unpriced, false) as is_complete
    from all_days
    where subject = 'total'
),

coming_week as (
    select * from days
    where cost_nanos is null and has_history
),

-- The week before the last tells whether a usual weekend came before a rise or is a pause in it.
last_weeks as (
    select
        days.day_number,
        days.day_number = coming_week.day_number - 7 as is_in_last_week,
        {{ slotbook.is_weekend('days.day_number') }} as is_weekend,
        days.cost_nanos - coming_week.expected_nanos as excess_nanos,
        days.cost_nanos > {{ 1 + share_of_expected }} * coming_week.expected_nanos as is_high
    from days
    inner join coming_week
        on coming_week.day_number - days.day_number in (7, 14) and days.basis = coming_week.basis
    where days.is_complete
),

ranked as (
    select
        *,
        row_number() over (order by day_number desc) as place,
        max(case when not is_high and not is_weekend then day_number end) over () as last_usual_day
    from last_weeks
),

-- A median takes a month to follow a rise, and the budget would be gone by then.
rise as (
    select
        min(day_number) as first_day,
        cast(round(median(case when is_in_last_week then excess_nanos end)) as bigint) as excess_nanos
    from ranked
    where is_high and (last_usual_day is null or day_number > last_usual_day)
    having
        count(*) filter (where is_in_last_week and place <= {{ rising_days }}) = {{ rising_days }}
        or count(*) filter (where is_in_last_week and not is_weekend) = {{ working_week_days }}
),

-- A weekday that the rise has reached keeps its own excess. The rise may have had only a part of its first day.
rising_week as (
    select
        coming_week.day_number,
        case when last_weeks.day_number > rise.first_day then last_weeks.excess_nanos else rise.excess_nanos end
            as excess_nanos
    from coming_week
    cross join rise
    left join last_weeks on coming_week.day_number - 7 = last_weeks.day_number
),

-- The judged day's month: its cost so far, and the expected cost of each day that is left or not on record.
judged_dates as (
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
    from judged_dates
),

priced as (
    select
        month_days.judged_day,
        month_days.day_number > month_days.judged_day as is_left,
        coalesce(days.is_complete, false) as is_whole,
        coalesce(days.cost_nanos, 0) as cost_nanos,
        days.unpriced_job_count,
        days.has_estimated_slots,
        coming_week.expected_nanos,
        rising_week.excess_nanos
    from month_days
    left join days on month_days.day_number = days.day_number
    left join coming_week on month_days.day_number % 7 = coming_week.day_number % 7
    left join rising_week on month_days.day_number % 7 = rising_week.day_number % 7
),

month_totals as (
    select
        judged_day,
        cast(sum(cost_nanos) as bigint) as month_nanos,
        sum(unpriced_job_count) as month_unpriced_job_count,
        max(has_estimated_slots) as has_estimated_month,
        count(*) filter (where is_whole) as whole_day_count,
        count(*) filter (where not is_whole and not is_left) as missing_day_count,
        count(*) filter (where is_left) as left_day_count,
        case when max(is_whole) and min(is_whole or expected_nanos is not null) then
                cast(sum(case when is_whole then cost_nanos else greatest(cost_nanos, expected_nanos) end) as bigint)
        end as forecast_nanos,
        cast(sum(excess_nanos) filter (where is_left) as bigint) as rise_nanos
    from priced
    group by judged_day
)

select
    {% for column in (
        'subject', 'day_number', 'is_whole', 'is_mostly_unpriced', 'silence', 'has_history', 'sample_count', 'is_spike',
        'spike_cause', 'cost_nanos', 'expected_nanos', 'limit_nanos', 'job_count', 'unpriced_job_count',
    ) %}
        all_days.{{ column }},
    {% endfor %}
    month_totals.month_nanos,
    month_totals.month_unpriced_job_count,
    month_totals.has_estimated_month,
    month_totals.whole_day_count,
    month_totals.missing_day_count,
    month_totals.left_day_count,
    month_totals.forecast_nanos,
    case when month_totals.rise_nanos > 0 then month_totals.forecast_nanos + month_totals.rise_nanos end
        as rising_forecast_nanos
from all_days
left join month_totals on all_days.day_number = month_totals.judged_day and all_days.subject = 'total'
where all_days.is_judged
