-- The ledger in dollars, with each job's text and tables. Storing those again would double the warehouse.
select
    ledger.*,
    {{ slotbook.from_nanos('ledger.cost_nanos') }} as cost,
    {{ slotbook.from_nanos('ledger.used_nanos') }} as used_cost,
    {{ slotbook.from_nanos('ledger.cost_nanos - ledger.used_nanos') }} as unused_cost,
    {{ slotbook.from_nanos('ledger.on_demand_nanos') }} as on_demand_cost,
    jobs.query,
    {{ slotbook.query_opening('jobs.query') }} as query_opening,
    jobs.is_query_truncated,
    jobs.referenced_tables,
    jobs.source_tables,
    jobs.destination_table
-- The first table streams through the join, and the second is held.
from {{ ref('int_jobs') }} as jobs
right join {{ ref('int_ledger') }} as ledger on jobs.job_key = ledger.job_key  -- noqa: CV08
