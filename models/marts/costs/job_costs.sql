-- What each job cost. The rules are worked out in the ledger, int_ledger:
--   on demand       chargeable bytes * price per TiB / 2^40
--   in reservations each hour's bill * the job's slot time / all slot time used in that hour
-- and in the step before it, int_job_work:
--   scripts         a job that fails is_not_script() pays only for what its loaded children leave of its totals
select
    region,
    project_id,
    job_id,
    parent_job_id,
    user_email,
    billing_date,
    pricing_model,
    reservation_id,
    edition,
    cost,
    is_estimated,
    estimate_reason,
    unpriced_reason,
    is_last_row,
    slot_ms,
    billed_bytes,
    on_demand_cost,
    creation_time,
    job_type,
    statement_type,
    error_reason,
    labels,
    dbt_model,
    bi_tool,
    query_hash,
    query,
    referenced_tables,
    destination_table,
    source_tables,
    is_query_truncated,
    used_cost,
    unused_cost
from {{ ref('int_charges') }}
where not is_idle
