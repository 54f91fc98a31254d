with

totals as (
    select
        region,
        query_hash,
        {{ slotbook.cost_totals() }},
        count(distinct user_email) as user_count,
        min(billing_date) as first_billing_date,
        max(billing_date) as last_billing_date,
        min(project_id || '.' || job_id) as sample_job
    from {{ ref('int_ledger') }}
    where query_hash is not null
    group by region, query_hash
    having count(*) filter (where is_last_row) > 1
),

texts as (
    select
        region,
        query_hash,
        min(query_opening) as sample_query
    from {{ ref('int_job_work') }}
    group by region, query_hash
)

select
    totals.{{ slotbook.all_columns_except(['used_cost', 'unused_cost']) }},
    texts.sample_query,
    totals.used_cost,
    totals.unused_cost
from totals
left join texts on totals.region = texts.region and totals.query_hash = texts.query_hash
