with

-- Any table may have been read by a query whose tables are not known.
blind_jobs as (
    select count(*) as job_count from {{ ref('int_jobs') }}
    where not has_table_list and coalesce(job_type, 'QUERY') = 'QUERY' and error_result is null
        and not coalesce(cache_hit, false) and {{ slotbook.is_not_script() }}
),

unloaded as (
    select
        rules.finding,
        missing.message
    from {{ ref('finding_rules') }} as rules
    inner join {{ ref('missing_inputs') }} as missing
        on contains(' ' || rules.needed_columns || ' ', ' ' || missing.column_name || ' ')
    where missing.table_name = 'findings'
)

select
    finding,
    message,
    false as is_partial
from unloaded
union all
select
    finding,
    'What ' || {{ slotbook.count_in_words('job_count', 'query', 'queries') }} || ' read is not known, so no table '
    || 'counts as unread while they ran. Load them with referenced_tables, as someone with bigquery.jobs.listAll.'
        as message,
    true as is_partial
from (values ('dead_end'), ('rebuilt_unread')) as rules (finding)
cross join blind_jobs
where job_count > 0 and finding not in (select unloaded.finding from unloaded)
union all
select
    finding,
    message,
    is_partial
from {{ ref('int_storage_finding_gaps') }}
