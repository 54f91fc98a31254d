-- int_jump_days has the rule, and int_rise_causes the words.
with

jumps as (
    select
        first_day,
        max(day_number) as last_day,
        sum(cost_nanos) as cost_nanos,
        sum(expected_nanos) as expected_nanos,
        max(is_ongoing) as is_ongoing
    from {{ ref('int_jump_days') }}
    group by first_day
)

select
    {{ slotbook.date_of_day('jumps.first_day') }} as first_date,
    {{ slotbook.date_of_day('jumps.last_day') }} as last_date,
    {{ slotbook.from_nanos('jumps.cost_nanos') }} as cost,
    {{ slotbook.from_nanos('jumps.expected_nanos') }} as expected_cost,
    {{ slotbook.from_nanos('jumps.cost_nanos - jumps.expected_nanos') }} as excess_cost,
    jumps.is_ongoing,
    causes.cause,
    causes.project_id,
    causes.user_email,
    causes.query_hash,
    causes.dbt_model
from jumps
left join {{ ref('int_rise_causes') }} as causes on jumps.first_day = causes.first_day and causes.rise = 'jump'
