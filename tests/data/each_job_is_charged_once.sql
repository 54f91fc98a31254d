with charged as (
    select
        job_key,
        count(*) filter (where is_last_row) as last_row_count,
        sum(billed_bytes) as billed_bytes
    from {{ ref('int_ledger') }}
    where not is_idle
    group by job_key
)

select work.job_id
from {{ ref('int_job_work') }} as work
full join charged on work.job_key = charged.job_key
where charged.last_row_count is distinct from 1 or work.job_key is null or charged.billed_bytes != work.billed_bytes
