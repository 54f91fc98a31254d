select
    region,
    billing_date,
    project_id,
    recorded_reservation_id as reservation_id,
    {{ slotbook.work_totals() }},
    count(*) filter (where statement_type in ('CREATE_MODEL', 'CREATE_MATERIALIZED_VIEW')) as enterprise_job_count,
    count(*) filter (where is_spark) as spark_job_count
from {{ ref('int_job_measures') }}
group by region, billing_date, project_id, recorded_reservation_id
