select
    job_id,
    billing_date,
    reservation_id
from {{ ref('int_ledger') }}
where used_nanos not between 0 and cost_nanos or (is_idle and used_nanos > 0)
    or (cost_nanos is null) != (used_nanos is null)
