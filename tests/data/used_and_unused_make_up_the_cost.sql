select
    job_id,
    billing_date,
    reservation_id
from {{ ref('int_charges') }}
where used_cost < 0 or unused_cost < 0 or (is_idle and used_cost > 0)
    or (cost is null) != (used_cost is null) or (cost is null) != (unused_cost is null)
    or cast(used_cost as decimal(28, 9)) + cast(unused_cost as decimal(28, 9)) != cost
