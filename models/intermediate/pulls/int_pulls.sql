{{ config(materialized='table') }}

with

pulls as (
    select
        *,
        pulled_time - interval '{{ slotbook.bigquery_retention_days() }}' day as kept_since
    from {{ ref('stg_exports__pulled_scopes') }}
),

-- A job that ended over a day before BigQuery's limit shows a server that keeps more, as slotbook serve can.
older_jobs as (
    select
        pulls.batch,
        pulls.region,
        date_trunc('hour', min(jobs.creation_time)) as first_time
    from {{ ref('int_job_events') }} as jobs
    inner join pulls on jobs.batch = pulls.batch and jobs.region = pulls.region
    where jobs.problem is null and jobs.end_time < pulls.kept_since - interval '1' day
    group by pulls.batch, pulls.region
)

select
    pulls.batch,
    pulls.scope,
    pulls.region,
    pulls.project_id,
    greatest(pulls.since_time, coalesce(older_jobs.first_time, pulls.kept_since)) as start_time,
    pulls.pulled_time,
    pulls.has_all_jobs
from pulls
left join older_jobs on pulls.batch = older_jobs.batch and pulls.region = older_jobs.region
