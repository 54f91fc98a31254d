{{ config(materialized='ephemeral') }}

with

cpu_limit as (
    select min(most) as seconds_per_mib from {{ ref('quotas') }}
    where quota = 'on_demand_cpu_seconds_per_mib'
),

-- An export of JOBS_BY_ORGANIZATION has a script's statements without their text, and a listing the script alone.
script_traces as (
    select
        region,
        project_id,
        job_id,
        feature_traces
    from {{ ref('int_jobs') }}
    where not {{ slotbook.is_not_script() }} and array_size(feature_traces) > 0
),

-- A key shows only in the job that writes a table, often a free load, but whoever reads that table needs it too.
keyed_tables as (
    select destination_table from {{ ref('int_jobs') }}
    where
        (array_contains(feature_traces, 'kmsKeyName') or array_contains(feature_traces, 'kms_key_name'))
        and error_result is null and destination_table.table_id is not null
),

table_reads as (
    select
        job_key,
        explode(referenced_tables) as read_table
    from {{ ref('int_jobs') }}
),

key_readers as (
    select distinct table_reads.job_key
    from table_reads
    semi join keyed_tables on table_reads.read_table = keyed_tables.destination_table
),

jobs as (
    select
        jobs.*,
        jobs.error_result is null and jobs.state = 'DONE' as has_succeeded,
        -- On demand, a query is billed for 10 MiB at the least.
        jobs.total_slot_ms / 1e3 / case
            when jobs.total_bytes_billed is not null then greatest(jobs.total_bytes_billed / 1048576e0, 10)
        end as seconds_per_mib,
        cpu_limit.seconds_per_mib as most_seconds_per_mib,
        key_readers.job_key is not null as reads_keyed_table,
        case when jobs.query_text_hash is null then script_traces.feature_traces end as inherited_traces
    from {{ ref('int_jobs') }} as jobs
    cross join cpu_limit
    left join key_readers on jobs.job_key = key_readers.job_key
    left join script_traces
        on jobs.parent_job_id = script_traces.job_id and jobs.project_id = script_traces.project_id
            and jobs.region = script_traces.region
    -- A job that failed before it did any work does not run where it is, either.
    where jobs.error_result is null or jobs.total_slot_ms > 0
),

listed as (
    select
        job_key,
        edition,
        coalesce(has_succeeded and cache_hit is not true, false) as has_run_there,
        has_succeeded and total_bytes_billed is null and total_bytes_processed is null and total_slot_ms > 0
        and {{ slotbook.is_not_script() }} as are_bytes_hidden,
        concat_ws(
            ';',
            case
                when statement_type in (
                        'CREATE_MODEL', 'ALTER_MODEL', 'EXPORT_MODEL', 'CREATE_MATERIALIZED_VIEW',
                        'ALTER_MATERIALIZED_VIEW', 'CREATE_SEARCH_INDEX', 'ALTER_SEARCH_INDEX', 'CREATE_VECTOR_INDEX',
                        'ALTER_VECTOR_INDEX', 'CREATE_ROW_ACCESS_POLICY', 'CREATE_PROPERTY_GRAPH'
                    ) then replace(statement_type, '_', ' ')
            end,
            case when model_type = 'MATRIX_FACTORIZATION' then model_type end,
            case
                when contains(job_id, 'materialized_view_refresh')
                    and (job_id like 'materialized%' or coalesce(statement_type, 'CALL') = 'CALL')
                    then 'an automatic refresh'
            end,
            case
                when search_statistics.index_usage_mode in ('FULLY_USED', 'PARTIALLY_USED')
                    then 'a search index was used'
            end,
            case
                when vector_search_statistics.index_usage_mode in ('FULLY_USED', 'PARTIALLY_USED')
                    then 'a vector index was used'
            end,
            case
                when bi_engine_statistics.bi_engine_mode in ('FULL', 'PARTIAL')
                    or bi_engine_statistics.acceleration_mode in ('FULL_QUERY', 'FULL_INPUT', 'PARTIAL_INPUT')
                    then 'BI Engine accelerated it'
            end,
            case
                when has_succeeded and seconds_per_mib > most_seconds_per_mib
                    then cast(cast(ceil(seconds_per_mib) as bigint) as string) || ' slot-seconds per MiB billed'
            end,
            case when array_size(feature_traces) > 0 then array_join(feature_traces, ';') end,
            case when inherited_traces is not null then array_join(inherited_traces, ';') end,
            case when reads_keyed_table then 'reads a table that was written with a key' end
        ) as sign_list
    from jobs
),

signs as (
    select
        job_key,
        edition,
        has_run_there,
        are_bytes_hidden,
        explode(split(sign_list, ';')) as sign
    from listed
    where sign_list != ''
),

meanings as (
    select
        *,
        case
            when sign in ('ML.DECODE_IMAGE', 'ML.RESIZE_IMAGE', 'ML.CONVERT_COLOR_SPACE', 'ML.CONVERT_IMAGE_TYPE')
                then 'object_table_inference'
            when sign = 'MATRIX_FACTORIZATION' then 'matrix_factorization'
            when left(sign, 3) in ('ML.', 'AI.') or sign like '% MODEL' then 'bigquery_ml'
            when sign in ('mlStatistics', 'genAiStats', 'sourceModel') then 'bigquery_ml'
            when sign like '%MATERIALIZED_VIEW' or sign = 'an automatic refresh' then 'materialized_views'
            when sign = 'a materialized view that its text does not name' then 'smart_tuning'
            when upper(sign) like '% SEARCH INDEX%' then 'search_indexes'
            when upper(sign) like '% VECTOR INDEX%' then 'vector_indexes'
            when sign = 'BI Engine accelerated it' then 'bi_engine'
            when sign in ('CREATE ROW ACCESS POLICY', 'rowLevelSecurityApplied') then 'row_security'
            -- Another record of the job may have the bytes that an export lacked, or tell that it failed.
            when sign = 'hidden bytes' and are_bytes_hidden then 'row_security'
            when sign in ('CREATE DATA_POLICY', 'DATA_MASKING', 'dataMaskingApplied') then 'data_masking'
            when sign in ('kmsKeyName', 'kms_key_name', 'reads a table that was written with a key')
                then 'customer_keys'
            when sign = 'EXPORT DATA to Pub/Sub' then 'continuous_queries'
            when sign like 'EXPORT DATA to %' then 'database_exports'
            when sign in ('CREATE PROPERTY GRAPH', 'GRAPH_EXPAND', 'referencedPropertyGraphs') then 'graphs'
            when sign in ('GRAPH_TABLE', 'GRAPH ... MATCH') then 'graph_queries'
            when sign = 'billingTier over 100' or sign like '% per MiB billed' then 'high_cpu'
        end as feature
    from signs
)

select
    job_key,
    feature,
    min(sign) as evidence,
    bool_or(has_run_there) as has_run_there,
    min({{ slotbook.edition_sku('edition') }}) as edition
from meanings
where feature is not null
group by job_key, feature
