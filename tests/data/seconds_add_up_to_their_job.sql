with timelines as (
    select
        job_key,
        sum(period_slot_ms) as slot_ms,
        min(period_slot_ms) as least_slot_ms,
        count(*) as second_count,
        min(period_start) as first_second,
        max(period_start) as last_second,
        bool_or(is_imported) as has_imported_seconds
    from {{ ref('int_job_seconds') }}
    group by job_key
)

select jobs.job_id
from {{ ref('int_jobs') }} as jobs
left join timelines on jobs.job_key = timelines.job_key
where
    timelines.job_key is null
    or timelines.least_slot_ms < 0
    or timelines.first_second < jobs.timeline_from
    or timelines.last_second > jobs.timeline_to
    -- Imported seconds stand as they are, and timeline_evidence flags those that do not add up.
    or (not timelines.has_imported_seconds and (
        timelines.slot_ms != jobs.total_slot_ms
        or {{ slotbook.millis_between('timelines.first_second', 'timelines.last_second') }}
        != (timelines.second_count - 1) * 1000
    ))
