-- int_days_in_jumps has the rule, and int_explained_days the words.
with

jumps as (
    select
        jump_first_day,
        jump_high_until_day,
        is_jump_ongoing,
        jump_cause,
        project_id,
        user_email,
        query_hash,
        dbt_model,
        max(day_number) as last_day,
        sum(cost_nanos) as cost_nanos,
        sum(jump_expected_nanos) as expected_nanos
    from {{ ref('int_explained_days') }}
    where jump_first_day is not null
    group by all
)

select
    {{ slotbook.date_of_day('jump_first_day') }} as first_date,
    {{ slotbook.date_of_day('last_day') }} as last_date,
    {{ slotbook.from_nanos('cost_nanos') }} as cost,
    {{ slotbook.from_nanos('expected_nanos') }} as expected_cost,
    {{ slotbook.from_nanos('(cost_nanos - expected_nanos)') }} as excess_cost,
    is_jump_ongoing as is_ongoing,
    {{ slotbook.date_of_day('jump_high_until_day') }} as high_until_date,
    case
        when jump_high_until_day = last_day then jump_cause
        else concat_ws(
                ' ',
                'These figures are for only the first '
                || {{ slotbook.count_in_words('(last_day - jump_first_day + 1)', 'day') }} || ' of a rise that '
                || case when is_jump_ongoing then 'has lasted to ' else 'ended on ' end
                || cast({{ slotbook.date_of_day('jump_high_until_day') }} as string) || '.',
                jump_cause
            )
    end as cause,
    project_id,
    user_email,
    query_hash,
    dbt_model
from jumps
