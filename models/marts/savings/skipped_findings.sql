{%- set is_large = 'total_bytes_billed >= ' ~ slotbook.large_query_bytes() %}

with

jobs as (
    select
        *,
        statement_type in ('MERGE', 'UPDATE', 'DELETE') as is_dml,
        array_size(job_stages) = 0 as lacks_stages
    from {{ ref('int_jobs') }}
    where coalesce(job_type, 'QUERY') = 'QUERY' and error_result is null and not coalesce(cache_hit, false)
        and {{ slotbook.is_not_script() }}
),

-- One source may have what another lacks, so a rule can run and still pass over many jobs.
lacking as (
    select
        count(*) filter (where {{ slotbook.hides_its_tables() }}) as table_count,
        count(*) filter (where {{ is_large }} and is_dml and (dml_statistics is null or lacks_stages)) as dml_count,
        count(*) filter (where {{ is_large }} and not is_dml and lacks_stages) as stage_count,
        count(*) filter (
            where {{ is_large }} and statement_type = 'CREATE_TABLE_AS_SELECT' and reservation_id is not null
            and lacks_stages
        ) as rebuild_count,
        count(*) filter (where {{ is_large }} and statement_type = 'SELECT' and query is null) as text_count
    from jobs
),

rules (finding, needs) as (
    values
    ('dead_end', 'referenced_tables'),
    ('rebuilt_unread', 'referenced_tables'),
    ('could_be_incremental', 'job_stages, which a reservation calls for'),
    ('unpruned_merge', 'job_stages or dml_statistics'),
    ('unpruned_scan', 'job_stages'),
    ('paid_preview', 'query text')
),

passed_over as (
    select
        rules.finding,
        rules.needs,
        case rules.finding
            when 'could_be_incremental' then lacking.rebuild_count
            when 'unpruned_merge' then lacking.dml_count
            when 'unpruned_scan' then lacking.stage_count
            when 'paid_preview' then lacking.text_count
            else lacking.table_count
        end as job_count
    from rules
    cross join lacking
),

unloaded as (
    select
        finding_rules.finding,
        missing.message
    from {{ ref('finding_rules') }} as finding_rules
    inner join {{ ref('missing_inputs') }} as missing
        on contains(' ' || finding_rules.needed_columns || ' ', ' ' || missing.column_name || ' ')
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
    case
        when needs = 'referenced_tables'
            then
                'What ' || {{ slotbook.count_in_words('job_count', 'query', 'queries') }} || ' read is not known, '
                || 'so no table counts as unread while they ran. Load them with referenced_tables, as someone with '
                || 'bigquery.jobs.listAll.'
        else
            {{ slotbook.count_in_words('job_count', 'large query', 'large queries') }} || ' with no ' || needs
            || '. slotbook pull --details and an export of JOBS_BY_PROJECT have that.'
    end as message,
    true as is_partial
from passed_over
where job_count > 0 and finding not in (select unloaded.finding from unloaded)
union all
select
    finding,
    message,
    is_partial
from {{ ref('int_storage_finding_gaps') }}
