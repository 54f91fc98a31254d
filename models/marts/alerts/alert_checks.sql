{{ config(materialized=slotbook.answer_materialization()) }}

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
    from {{ ref('int_judged_days') }}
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
        left(cast({{ slotbook.date_of_day('day_number') }} as string), 7) as month_name,
        coalesce(rising_forecast_nanos, forecast_nanos, month_nanos) > round({{ slotbook.monthly_budget() }} * 1e9)
            as is_over,
        month_nanos > round({{ slotbook.monthly_budget() }} * 1e9) as is_over_already,
        {{ slotbook.dollars_in_words(slotbook.monthly_budget()) }} as budget_words,
        {{ slotbook.dollars_in_words('month_nanos / 1e9') }} as month_words,
        {{ slotbook.dollars_in_words('forecast_nanos / 1e9') }} as forecast_words,
        {{ slotbook.dollars_in_words('rising_forecast_nanos / 1e9') }} as rising_words
    from judged
    where subject = 'total' and {{ slotbook.monthly_budget() }} is not null
),

checks as (
    select
        'spike' as alert,
        subject,
        day_number,
        case
            when is_spike then 'alert'
            when not is_whole or is_mostly_unpriced then 'incomplete'
            when not has_history then 'too_little_history'
            else 'passed'
        end as outcome,
        cost_nanos,
        case when has_history then expected_nanos end as expected_nanos,
        case
            when is_spike
                then
                    concat_ws(
                        ' ',
                        cost_words || ' against ' || expected_words || ' on a usual ' || weekday
                        || '.',
                        spike_cause
                    )
            when not is_whole or is_mostly_unpriced then 'The day is not wholly on record.'
            when not has_history
                then
                    'There is too little history to tell a spike: '
                    || {{ slotbook.count_in_words('sample_count', 'earlier day') }} || ' can be compared with this '
                    || weekday || '.'
            else
                cost_words || ' against ' || expected_words || ' on a usual ' || weekday
                || '. A spike is over ' || limit_words || '.'
        end as cause
    from judged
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
        'alert' as outcome,
        null as cost_nanos,
        null as expected_nanos,
        silence as cause
    from judged
    where silence is not null
    union all
    select
        'stale' as alert,
        subject,
        day_number,
        case when is_mostly_unpriced then 'alert' else 'unpriced' end as outcome,
        null as cost_nanos,
        null as expected_nanos,
        'The cost leaves out ' || {{ slotbook.count_in_words('unpriced_job_count', 'unpriced job') }} || ' of '
        || {{ slotbook.number_in_words('job_count') }} || '. slotbook.cost_warnings says why.' as cause
    from judged
    where subject = 'total' and unpriced_job_count > 0
    union all
    select
        'budget' as alert,
        subject,
        day_number,
        case
            when is_over then 'alert'
            when whole_day_count = 0 then 'incomplete'
            when forecast_nanos is null then 'too_little_history'
            else 'passed'
        end as outcome,
        month_nanos as cost_nanos,
        forecast_nanos as expected_nanos,
        concat_ws(
            ' ',
            month_name || ' has cost ' || case when missing_day_count > 0 then 'at least ' else '' end || month_words
            || case when left_day_count > 0 then ' so far' else '' end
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
                    || case when forecast_nanos is null then '.' else ', taken at the expected cost.' end
            end,
            case when rising_forecast_nanos is not null then
                    'A rise is still going on: if it keeps its daily excess, the month comes to ' || rising_words || '.'
            end,
            case when month_unpriced_job_count > 0 then
                    'It leaves out ' || {{ slotbook.count_in_words('month_unpriced_job_count', 'unpriced job') }} || '.'
            end,
            case when has_estimated_month then 'It leaves out unused slots that are not on record.' end,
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
