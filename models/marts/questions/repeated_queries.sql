select
    region,
    query_hash,
    {{ slotbook.cost_totals(with_use=false) }},
    count(distinct user_email) as user_count,
    min(billing_date) as first_billing_date,
    max(billing_date) as last_billing_date,
    min(project_id || '.' || job_id) as sample_job,
    min(query_opening) as sample_query,
    {{ slotbook.use_totals() }}
from {{ ref('int_charges') }}
where query_hash is not null
group by region, query_hash
having count(*) filter (where is_last_row) > 1
