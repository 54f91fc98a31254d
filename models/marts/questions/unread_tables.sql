with

-- A copy can run in another region than its source, so a read in any region counts.
usage as (
    select
        *,
        -- A MERGE reads the table that it writes, which is no sign that anyone needs it.
        sum(read_count - self_read_count) over (partition by project_id, dataset_id, table_id) as other_read_count
    from {{ ref('table_usage') }}
),

wildcards as (
    select
        region,
        project_id,
        dataset_id,
        table_id
    from usage
    where table_id like '%*' and read_count > 0
),

-- Google's views do not tell what a copy or extract read.
untraced as (
    select count(*) as job_count
    from {{ ref('int_jobs') }}
    where {{ slotbook.has_unknown_source() }}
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
    case
        when untraced.job_count = 0 then 'Not read by any job in the store.'
        else
            'Not read by any job whose tables are known. It may be the source of a copy or extract that names none: '
            || 'slotbook pull and audit logs have their sources.'
    end || ' Storage Read API reads and their charges are not seen.' as note,
    untraced.job_count as untraced_job_count,
    usage.write_used_cost
from usage
cross join untraced
left join wildcards
    on usage.region = wildcards.region and usage.project_id = wildcards.project_id
        and usage.dataset_id = wildcards.dataset_id
        and {{ slotbook.wildcard_covers('wildcards.table_id', 'usage.table_id') }}
where usage.write_count > 0 and usage.other_read_count = 0 and wildcards.table_id is null
    and coalesce(usage.last_drop_time < usage.last_write_time, true)
    -- Without that column every table would look unread.
    and not exists (
        select 1 from {{ ref('missing_inputs') }} as missing
        where missing.column_name = 'referenced_tables'
    )
