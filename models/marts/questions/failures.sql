select
    billing_date,
    region,
    project_id,
    user_email,
    error_reason,
    {{ slotbook.cost_totals(with_use=false) }},
    max_by(job_id, (coalesce(slot_ms, 0), job_id)) as heaviest_job_id,
    {{ slotbook.use_totals_of_charges() }}
from {{ ref('int_ledger') }}
where error_reason is not null
group by billing_date, region, project_id, user_email, error_reason
