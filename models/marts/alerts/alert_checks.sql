{{ config(materialized=slotbook.ledger_materialization()) }}

-- Each check of the judged day, with what came of it. A check that cannot be made says so, and never counts as passed.
with

judged as (
    select
        *,
        {{ slotbook.dollars_in_words('cost_nanos / 1e9') }} as cost_words,
        {{ slotbook.dollars_in_words('expected_nanos / 1e9') }} as expected_words,
        {{ slotbook.dollars_in_words('limit_nanos / 1e9') }} as limit_words,
        try_element_at({{ slotbook.array_of([
            "'Thursday'", "'Friday'", "'Saturday'", "'Sunday'", "'Monday'", "'Tuesday'", "'Wednesday'",
        ]) }}, cast(1 + (day_number % 7 + 7) % 7 as int)) as weekday
    from {{ ref('int_expected_costs') }}
    where is_judged and method = 'weekday'
),

-- When all jobs are missing, it is no news that each region's are.
gaps as (
    select * from {{ ref('int_day_gaps') }}
    where is_stale and day_number = {{ slotbook.judged_day() }}
    qualify subject = 'total' or gap = 'held_slots' or not max(subject = 'total') over ()
),

forecast as (
    select
        *,
        left({{ slotbook.day_in_words('judged_day') }}, 7) as month_name,
        coalesce(forecast_nanos, cost_nanos) > round({{ slotbook.monthly_budget() }} * 1e9) as is_over,
        cost_nanos > round({{ slotbook.monthly_budget() }} * 1e9) as is_over_already,
        {{ slotbook.dollars_in_words(slotbook.monthly_budget()) }} as budget_words,
        {{ slotbook.dollars_in_words('cost_nanos / 1e9') }} as cost_words,
        {{ slotbook.dollars_in_words('forecast_nanos / 1e9') }} as forecast_words
    from {{ ref('int_budget_forecast') }}
    where {{ slotbook.monthly_budget() }} is not null
),

checks as (
    select
        'spike' as alert,
        judged.subject,
        judged.day_number,
        case
            when judged.is_spike then 'alert'
            when not judged.is_whole or judged.is_mostly_unpriced then 'incomplete'
            when not judged.has_history then 'too_little_history'
            else 'passed'
        end as outcome,
        judged.cost_nanos,
        case when judged.has_history then judged.expected_nanos end as expected_nanos,
        case
            when judged.is_spike
                then
                    concat_ws(
                        ' ',
                        judged.cost_words || ' against ' || judged.expected_words || ' on a usual ' || judged.weekday
                        || '.',
                        causes.cause
                    )
            when not judged.is_whole or judged.is_mostly_unpriced then 'Part of the day''s cost is not on record.'
            when not judged.has_history
                then
                    'There is too little history to tell a spike: '
                    || {{ slotbook.count_in_words('judged.sample_count', 'earlier day') }} || ' can be compared with this '
                    || judged.weekday || '.'
            else
                judged.cost_words || ' against ' || judged.expected_words || ' on a usual ' || judged.weekday
                || '. A spike is over ' || judged.limit_words || '.'
        end as cause
    from judged
    left join {{ ref('int_rise_causes') }} as causes on judged.subject = causes.subject and causes.rise = 'spike'
    union all
    select
        'stale' as alert,
        subject,
        day_number,
        'alert' as outcome,
        null as cost_nanos,
        null as expected_nanos,
        detail as cause
    from gaps
    union all
    select
        'stale' as alert,
        subject,
        day_number,
        case when is_mostly_unpriced then 'alert' else 'unpriced' end as outcome,
        null as cost_nanos,
        null as expected_nanos,
        'The day''s cost leaves out ' || {{ slotbook.count_in_words('unpriced_job_count', 'unpriced job') }} || ' of '
        || {{ slotbook.number_in_words('job_count') }} || '. slotbook.cost_warnings says why.' as cause
    from judged
    where subject = 'total' and unpriced_job_count > 0
    union all
    select
        'budget' as alert,
        'total' as subject,
        judged_day as day_number,
        case
            when is_over then 'alert'
            when whole_day_count = 0 then 'incomplete'
            when forecast_nanos is null then 'too_little_history'
            else 'passed'
        end as outcome,
        cost_nanos,
        forecast_nanos as expected_nanos,
        concat_ws(
            ' ',
            month_name || ' has cost ' || cost_words || case when left_day_count > 0 then ' so far' else '' end
            || case when is_over_already then ', over the budget of ' else ', of a budget of ' end
            || budget_words || '.',
            case
                when whole_day_count = 0 then 'None of its days is complete, so there is no forecast.'
                when forecast_nanos is null then 'There is too little history for a forecast.'
                when left_day_count + missing_day_count > 0
                    then
                        'The forecast is ' || forecast_words || ', with '
                        || {{ slotbook.count_in_words('left_day_count', 'day') }} || ' left.'
            end,
            case when missing_day_count > 0 then
                'Records are missing for ' || {{ slotbook.count_in_words('missing_day_count', 'day') }}
                || case when forecast_nanos is null then '.' else ', which the forecast takes at the expected cost.' end
            end,
            'This is compute only, with no storage, credits or tax.'
        ) as cause
    from forecast
)

select
    alert,
    subject,
    {{ slotbook.date_of_day('day_number') }} as billing_date,
    {{ slotbook.from_nanos('cost_nanos') }} as cost,
    {{ slotbook.from_nanos('expected_nanos') }} as expected_cost,
    cause,
    outcome
from checks
