with

usage as (
    select * from {{ ref('table_usage') }}
),

wildcards as (
    select
        region,
        project_id,
        dataset_id,
        replace(table_id, '*', '') as prefix
    from usage
    where table_id like '%*' and read_count > 0
)

select
    usage.region,
    usage.project_id,
    usage.dataset_id,
    usage.table_id,
    usage.write_count,
    usage.write_cost,
    usage.estimated_job_count,
    usage.unpriced_job_count,
    usage.last_write_time,
    'Not read by any job in the store. Storage Read API reads and their charges are not seen.' as note
from usage
left join wildcards
    on usage.region = wildcards.region and usage.project_id = wildcards.project_id
        and usage.dataset_id = wildcards.dataset_id
        and left(usage.table_id, length(wildcards.prefix)) = wildcards.prefix
-- A MERGE reads the table that it writes, which is no sign that anyone needs it.
where usage.write_count > 0 and usage.read_count = usage.self_read_count and wildcards.prefix is null
    and coalesce(usage.last_drop_time < usage.last_write_time, true)
    -- Without that column every table would look unread.
    and not exists (
        select 1 from {{ ref('missing_inputs') }} as missing
        where missing.column_name = 'referenced_tables'
    )
