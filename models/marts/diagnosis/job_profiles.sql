with

jobs as (
    select
        *,
        -- A job with no start time was queued only if it was seen pending.
        coalesce(start_time, case when state = 'PENDING' then last_observed_time end) as queued_until
    from {{ ref('int_jobs') }}
)

select
    jobs.region,
    jobs.project_id,
    jobs.job_id,
    jobs.job_key,
    jobs.parent_job_id,
    jobs.user_email,
    jobs.job_type,
    jobs.statement_type,
    jobs.priority,
    jobs.state,
    runs.is_script,
    runs.is_continuous,
    jobs.child_job_count,
    jobs.cache_hit,
    coalesce(jobs.error_result.reason, case when jobs.error_result.message is not null then 'unknown' end)
        as error_reason,
    jobs.error_result.message as error_message,
    jobs.creation_time,
    jobs.start_time,
    jobs.end_time,
    jobs.last_observed_time,
    jobs.timeline_from,
    jobs.timeline_to,
    {{ slotbook.millis_between('jobs.creation_time', 'jobs.queued_until') }} as queued_ms,
    case
        when jobs.end_time is not null or jobs.last_observed_time > jobs.start_time
            then {{ slotbook.millis_between('jobs.start_time', 'jobs.last_observed_time') }}
    end as run_ms,
    jobs.total_slot_ms as slot_ms,
    jobs.total_bytes_billed as billed_bytes,
    runs.query_hash,
    runs.dbt_model,
    runs.target_table,
    array_size(jobs.job_stages) as stage_count,
    array_size(jobs.timeline) > 0 or jobs.has_imported_seconds as has_slot_samples,
    jobs.query_info.performance_insights,
    jobs.query_info.resource_warning,
    jobs.query,
    coalesce(jobs.is_query_truncated, false) as is_query_truncated,
    jobs.source
from jobs
-- The key alone would do. The other conditions carry a reader's filter to both sides.
inner join {{ ref('int_job_runs') }} as runs
    on jobs.job_key = runs.job_key and jobs.job_id = runs.job_id and jobs.creation_time = runs.creation_time
