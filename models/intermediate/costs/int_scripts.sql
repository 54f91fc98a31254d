{{ config(materialized='table') }}

-- The jobs that are scripts, each beside the totals of its loaded children, which its own totals include.
with

children as (
    select
        region,
        project_id,
        parent_job_id,
        cast(sum(total_bytes_billed) as bigint) as billed_bytes,
        cast(sum(total_slot_ms) as bigint) as slot_ms,
        max(nullif(reservation_id, 'default-pipeline')) as reservation_id,
        max(edition) as edition,
        min(timeline_from) as first_time,
        max(timeline_to) as last_time
    from {{ ref('int_jobs') }}
    where parent_job_id is not null
    group by region, project_id, parent_job_id
),

jobs as (
    select *, {{ slotbook.bi_tool_of('job_id', 'labels', 'query') }} as bi_tool
    from {{ ref('int_jobs') }}
    -- A script that is still running may have no statement type yet.
    where not {{ slotbook.is_not_script() }} or statement_type is null
),

scripts as (
    select
        jobs.job_key,
        jobs.region,
        jobs.project_id,
        jobs.job_id,
        jobs.creation_time,
        jobs.last_observed_time,
        jobs.labels,
        jobs.comment_dbt_model,
        jobs.label_dbt_model,
        jobs.bi_tool,
        children.parent_job_id is not null as has_children,
        coalesce(children.billed_bytes, 0) as children_billed_bytes,
        coalesce(children.slot_ms, 0) as children_slot_ms,
        children.reservation_id as children_reservation_id,
        children.edition as children_edition,
        least(jobs.timeline_from, children.first_time) as first_time,
        greatest(jobs.timeline_to, children.last_time) as last_time
    from jobs
    left join children
        on jobs.region = children.region and jobs.project_id = children.project_id
            and jobs.job_id = children.parent_job_id
    where not {{ slotbook.is_not_script('jobs.statement_type') }} or children.parent_job_id is not null
),

-- Legacy audit logs and exports without parent_job_id hold children that only their ids give away.
scripts_and_strays as (
    select
        job_key,
        region,
        project_id,
        creation_time,
        false as is_stray
    from scripts
    union all
    select
        job_key,
        region,
        project_id,
        creation_time,
        true as is_stray
    from {{ ref('int_jobs') }}
    where parent_job_id is null and job_id like 'script%' and left(job_id, 11) = 'script_job_'
        and {{ slotbook.is_not_script() }}
),

next_strays as (
    select
        job_key,
        min(case when is_stray then creation_time end)
            over (partition by region, project_id order by creation_time desc) as creation_time
    from scripts_and_strays
)

select
    scripts.job_key,
    scripts.region,
    scripts.project_id,
    scripts.job_id,
    scripts.labels,
    scripts.comment_dbt_model,
    scripts.label_dbt_model,
    scripts.bi_tool,
    scripts.has_children,
    scripts.children_billed_bytes,
    scripts.children_slot_ms,
    scripts.children_reservation_id,
    scripts.children_edition,
    scripts.first_time,
    scripts.last_time,
    coalesce(next_strays.creation_time <= scripts.last_observed_time, false) as has_unlinked_children
from scripts
left join next_strays on scripts.job_key = next_strays.job_key
