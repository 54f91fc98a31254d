{{ config(materialized=slotbook.answer_materialization()) }}

-- Each job as a run of something that may repeat. A script is taken whole here, with its children's totals.
with

runs as (
    select
        job_key,
        region,
        project_id,
        job_id,
        creation_time,
        start_time,
        end_time,
        timeline_from,
        timeline_to,
        false as is_script,
        is_continuous,
        coalesce(statement_type, job_type) as kind,
        query_hash,
        dbt_model,
        {{ slotbook.table_name_of('destination_table') }} as target_table,
        billed_bytes,
        slot_ms,
        not is_unfinished and error_reason is null and not coalesce(cache_hit, false) as did_whole_work
    from {{ ref('int_job_work') }}
    where not is_script
    union all
    select
        jobs.job_key,
        jobs.region,
        jobs.project_id,
        jobs.job_id,
        jobs.creation_time,
        jobs.start_time,
        jobs.end_time,
        jobs.timeline_from,
        jobs.timeline_to,
        true as is_script,
        false as is_continuous,
        'SCRIPT' as kind,
        {{ slotbook.query_hash_of('jobs') }} as query_hash,
        coalesce(jobs.comment_dbt_model, jobs.label_dbt_model) as dbt_model,
        cast(null as string) as target_table,
        jobs.total_bytes_billed as billed_bytes,
        jobs.total_slot_ms as slot_ms,
        coalesce(jobs.state, 'DONE') = 'DONE' and coalesce(jobs.error_result.reason, jobs.error_result.message) is null
            as did_whole_work
    from {{ ref('int_jobs') }} as jobs
    inner join {{ ref('int_scripts') }} as scripts on jobs.job_key = scripts.job_key
    where jobs.statement_type is null or not {{ slotbook.is_not_script('jobs.statement_type') }}
)

select
    *,
    {{ slotbook.millis_between('creation_time', 'start_time') }} as queued_ms,
    {{ slotbook.millis_between('start_time', 'end_time') }} as run_ms
from runs
