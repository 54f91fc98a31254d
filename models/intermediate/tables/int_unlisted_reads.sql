{{ config(materialized=slotbook.answer_materialization()) }}

{#- Older records list no more tables than this. #}
{%- set longest_old_list = 50 %}
{%- set query_key = "coalesce(query_text_hash, nullif(query_info.query_hashes.normalized_literals, ''))" %}

-- Reads that referenced_tables does not show. They only ever withhold advice, so a likely read is enough.
with

partial_scripts as (
    select scripts.job_key
    from {{ ref('int_scripts') }} as scripts
    inner join {{ ref('int_jobs') }} as jobs on scripts.job_key = jobs.job_key
    where
        not scripts.has_unlinked_children and case
            when scripts.has_children then jobs.total_bytes_billed > scripts.children_billed_bytes
            else greatest(jobs.total_bytes_billed, jobs.total_slot_ms) > 0
        end
),

jobs as (
    select
        jobs.job_key,
        jobs.region,
        jobs.creation_time,
        jobs.last_observed_time as end_time,
        jobs.job_type,
        jobs.statement_type,
        jobs.destination_table,
        coalesce(jobs.cache_hit, false) as is_cache_hit,
        {{ query_key }} as query_key,
        case
            when jobs.cache_hit then null
            when {{ slotbook.has_unknown_source() }} then 'unknown_source'
            when {{ slotbook.hides_its_tables() }} then 'hidden_tables'
            when partial_scripts.job_key is not null or array_size(jobs.referenced_tables) > 0 then 'unknown_source'
        end as doubt,
        -- Whoever reads a renamed table does so under a name that no record gives.
        jobs.statement_type = 'ALTER_TABLE' and (
            jobs.query is null or jobs.is_query_truncated or contains(lower(jobs.query), 'rename')
        ) as may_rename,
        coalesce(jobs.statement_type, 'SELECT') in ('SELECT', 'CREATE_VIEW', 'CREATE_MATERIALIZED_VIEW')
        or jobs.state != 'DONE' or greatest(jobs.total_bytes_billed, jobs.total_bytes_processed) > 0 as may_read
    from {{ ref('int_jobs') }} as jobs
    left join partial_scripts on jobs.job_key = partial_scripts.job_key
    where partial_scripts.job_key is not null or (
            {{ slotbook.is_not_script('jobs.statement_type') }} and jobs.error_result is null
            and coalesce(jobs.job_type, '') != 'LOAD' and array_size(jobs.source_tables) = 0
            and array_size(jobs.referenced_tables) in (0, {{ longest_old_list }})
        )
),

cache_hits as (
    select * from jobs
    where is_cache_hit
),

-- A cache hit reads what a paid run of its query read.
paid_runs as (
    select
        region,
        query_key,
        max(job_key) as job_key
    from (
        select
            *,
            {{ query_key }} as query_key
        from {{ ref('int_jobs') }}
        where statement_type = 'SELECT' and array_size(referenced_tables) > 0
    ) as runs
    semi join cache_hits using (region, query_key)
    group by region, query_key
),

paid_reads as (
    select
        paid_runs.region,
        paid_runs.query_key,
        explode({{ slotbook.tables_read() }}) as reference
    from {{ ref('int_jobs') }} as runs
    inner join paid_runs on runs.job_key = paid_runs.job_key
),

cached_tables as (
    select
        region,
        query_key,
        {{ slotbook.whole_table_of('reference') }} as used_table
    from paid_reads
),

-- Any other job may read each dataset.table that its text names.
untraced as (
    select jobs.*
    from jobs
    left join paid_runs on jobs.region = paid_runs.region and jobs.query_key = paid_runs.query_key
    where (jobs.may_read or jobs.may_rename or jobs.doubt is not null)
        and not (jobs.is_cache_hit and paid_runs.query_key is not null)
),

paths as (
    select
        job_key,
        explode(array_distinct({{ slotbook.all_matches(
            "replace(query, '`', '')", '[A-Za-z0-9_]+(?:[.][A-Za-z0-9_*-]+)+'
        ) }})) as path
    from {{ ref('int_jobs') }}
    where query is not null and job_key in (select untraced.job_key from untraced)
),

known as (
    select
        project_id,
        dataset_id,
        table_id
    from {{ ref('int_written_tables') }}
    union
    select
        project_id,
        table_schema as dataset_id,
        table_name as table_id
    from {{ ref('int_table_storage_records') }}
),

datasets as (
    select distinct
        project_id,
        dataset_id
    from known
),

mentions as (
    select
        job_key,
        split_part(path, '.', -2) as dataset_id,
        split_part(path, '.', -1) as table_id
    from paths
),

-- The project is often left out of a name, so every dataset of that name counts.
named_tables as (
    select
        mentions.job_key,
        known.project_id,
        known.dataset_id,
        known.table_id
    from mentions
    inner join known on mentions.dataset_id = known.dataset_id and mentions.table_id = known.table_id
    union
    select
        mentions.job_key,
        datasets.project_id,
        mentions.dataset_id,
        mentions.table_id
    from mentions
    inner join datasets on mentions.dataset_id = datasets.dataset_id
    where mentions.table_id like '%*'
),

reads as (
    select
        cache_hits.job_key,
        cached_tables.used_table.project_id,
        cached_tables.used_table.dataset_id,
        cached_tables.used_table.table_id
    from cache_hits
    inner join cached_tables using (region, query_key)
    union all
    select named_tables.*
    from named_tables
    inner join untraced on named_tables.job_key = untraced.job_key
    where
        named_tables.dataset_id || '.' || named_tables.table_id
        != coalesce(untraced.destination_table.dataset_id || '.' || untraced.destination_table.table_id, '')
    union all
    select
        job_key,
        destination_table.project_id,
        destination_table.dataset_id,
        destination_table.table_id
    from jobs
    where may_rename and destination_table.table_id is not null
)

select
    jobs.job_key,
    jobs.region,
    reads.project_id,
    reads.dataset_id,
    reads.table_id,
    reads.project_id || '.' || reads.dataset_id || '.' || reads.table_id as table_name,
    jobs.creation_time,
    jobs.end_time,
    cast(null as string) as doubt
from reads
inner join jobs on reads.job_key = jobs.job_key
union all
select
    job_key,
    -- A copy can run in another region than its source.
    case when coalesce(job_type, '') != 'COPY' then region end as region,
    cast(null as string) as project_id,
    cast(null as string) as dataset_id,
    cast(null as string) as table_id,
    cast(null as string) as table_name,
    creation_time,
    end_time,
    doubt
from jobs
where doubt is not null
