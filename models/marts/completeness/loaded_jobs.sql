with

-- What `slotbook pull` would fetch of a job is here already. Children are listed through their script.
listed as (
    select distinct
        job_key,
        project_id
    from {{ ref('int_job_events') }}
    where source = 'rest' and state = 'DONE' and not is_redacted and parent_job_id is null
)

select
    jobs.region,
    jobs.project_id,
    jobs.job_id,
    jobs.parent_job_id,
    jobs.creation_time,
    jobs.source,
    coalesce(jobs.state != 'DONE', false) as is_unfinished,
    jobs.is_redacted,
    listed.job_key is not null as has_final_listing
from {{ ref('int_jobs') }} as jobs
left join listed on jobs.job_key = listed.job_key and jobs.project_id = listed.project_id
