-- The findings' rules decide which jobs are here. This adds the counts that their evidence has only in words.
with

unpruned as (
    select
        job_key,
        true as is_dml,
        share
    from {{ ref('int_finding_unpruned_merge') }}
    union all
    select
        job_key,
        false as is_dml,
        share
    from {{ ref('int_finding_unpruned_scan') }}
),

scans as (
    select
        *,
        sum(read_rows) over (partition by job_key) as all_read_rows
    from {{ ref('int_table_scans') }}
    qualify row_number() over (partition by job_key order by read_rows desc, stage_name asc) = 1
)

select
    unpruned.job_key,
    unpruned.is_dml,
    scans.stage_name,
    scans.table_name,
    scans.filter_columns,
    cast(case when unpruned.is_dml then scans.all_read_rows else scans.read_rows end as bigint) as read_rows,
    case
        when unpruned.is_dml then scans.changed_rows
        when unpruned.share is not null then scans.written_rows
    end as used_rows,
    case when scans.pricing_model = 'capacity' then unpruned.share end as slot_share
from unpruned
inner join scans on unpruned.job_key = scans.job_key
