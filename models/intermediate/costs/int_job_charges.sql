-- The ledger stores no text and no list of tables, which would double the warehouse.
select
    charges.*,
    jobs.query,
    jobs.is_query_truncated,
    jobs.referenced_tables,
    jobs.source_tables,
    jobs.destination_table
from {{ ref('int_jobs') }} as jobs
inner join {{ ref('int_charges') }} as charges on jobs.job_key = charges.job_key
