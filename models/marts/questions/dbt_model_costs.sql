select
    billing_date,
    region,
    project_id,
    dbt_model,
    {{ slotbook.cost_totals(with_use=false) }},
    count(distinct case when is_last_row then coalesce(parent_job_id, job_id) end) as run_count,
    count(*) filter (where is_last_row and error_reason is not null) as failed_job_count,
    {{ slotbook.use_totals_of_charges() }}
from {{ ref('int_ledger') }}
where dbt_model is not null
group by billing_date, region, project_id, dbt_model
