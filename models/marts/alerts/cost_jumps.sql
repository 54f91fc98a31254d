-- int_days_in_jumps has the rule, and int_explained_days the words.
select
    {{ slotbook.date_of_day('jump_first_day') }} as first_date,
    {{ slotbook.date_of_day('max(day_number)') }} as last_date,
    {{ slotbook.from_nanos('sum(cost_nanos)') }} as cost,
    {{ slotbook.from_nanos('sum(jump_expected_nanos)') }} as expected_cost,
    {{ slotbook.from_nanos('sum(cost_nanos - jump_expected_nanos)') }} as excess_cost,
    is_jump_ongoing as is_ongoing,
    jump_cause as cause,
    project_id,
    user_email,
    query_hash,
    dbt_model
from {{ ref('int_explained_days') }}
where jump_first_day is not null
group by jump_first_day, is_jump_ongoing, jump_cause, project_id, user_email, query_hash, dbt_model
