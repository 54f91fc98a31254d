-- int_expected_costs has the rule.
select
    subject,
    {{ slotbook.date_of_day('day_number') }} as billing_date,
    {{ slotbook.from_nanos('cost_nanos') }} as cost,
    {{ slotbook.from_nanos('case when has_history then expected_nanos end') }} as expected_cost,
    {{ slotbook.from_nanos('case when has_history then spread_nanos end') }} as spread_cost,
    {{ slotbook.from_nanos('limit_nanos') }} as limit_cost,
    sample_count as week_count,
    is_whole and not is_mostly_unpriced as is_complete,
    is_spike
from {{ ref('int_expected_costs') }}
where method = 'weekday'
