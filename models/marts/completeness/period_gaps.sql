with

days as (
    select * from {{ ref('int_history_days') }}
),

calendar_periods as (
    select
        'day' as period,
        max(billing_date) as last_date,
        min(day_number) as first_number,
        count(*) as day_count
    from days
    group by date_trunc('day', billing_date)
    union all
    select
        'week' as period,
        max(billing_date) as last_date,
        min(day_number) as first_number,
        count(*) as day_count
    from days
    group by date_trunc('week', billing_date)
    union all
    select
        'month' as period,
        max(billing_date) as last_date,
        min(day_number) as first_number,
        count(*) as day_count
    from days
    group by date_trunc('month', billing_date)
),

-- The report compares any run of days with as many before it.
runs as (
    select
        billing_date as last_date,
        day_number,
        explode({{ slotbook.series(1, 'div(day_number, 2)') }}) as day_count
    from days
),

periods as (
    select
        *,
        lag(day_count) over (partition by period order by first_number) as previous_day_count
    from calendar_periods
    union all
    select
        'run' as period,
        last_date,
        day_number - day_count + 1 as first_number,
        day_count,
        day_count as previous_day_count
    from runs
),

compared as (
    select
        periods.period,
        periods.last_date,
        periods.day_count,
        unknown_days.gap,
        unknown_days.subject,
        sum(case
            when unknown_days.day_number >= periods.first_number then unknown_days.unknown_share / periods.day_count
            else -unknown_days.unknown_share / periods.previous_day_count
        end) as unknown_share_change
    from periods
    inner join {{ ref('int_unknown_days') }} as unknown_days
        on unknown_days.day_number >= periods.first_number - periods.previous_day_count
            and unknown_days.day_number < periods.first_number + periods.day_count
    group by all
)

select
    period,
    last_date,
    day_count,
    gap,
    subject,
    case gap
        when 'jobs'
            then
                'The jobs of ' || case when subject in ('us', 'eu') then upper(subject) else subject end
                || ' are missing or unpriced'
        else 'RESERVATIONS_TIMELINE is missing for ' || subject
    end || ' over more of the ' || case when unknown_share_change > 0 then 'later' else 'earlier' end || ' period.'
        as detail
from compared
-- Periods that lack as much as each other, such as two weeks with no jobs at the weekend, can be compared.
where abs(unknown_share_change) > 0.01
