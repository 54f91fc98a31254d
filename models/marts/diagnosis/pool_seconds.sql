select
    jobs.region,
    -- On-demand slots are granted per project. Loads, extracts and copies in the free shared pool take none of them.
    -- Nor do Spark procedures.
    lower(coalesce(
        seconds.imported_reservation_id,
        case when not (jobs.is_shared_pool or jobs.is_spark) then coalesce(jobs.reservation_id, jobs.project_id) end
    )) as pool,
    coalesce(seconds.imported_reservation_id, jobs.reservation_id) as reservation_id,
    seconds.period_start,
    jobs.project_id,
    jobs.job_id,
    jobs.user_email,
    -- A script's seconds include those of its loaded children.
    case
        when jobs.is_script then {{ slotbook.portion('seconds.period_slot_ms', 'jobs.slot_ms', 'jobs.total_slot_ms') }}
        else seconds.period_slot_ms
    end as slot_ms
from {{ ref('int_job_seconds') }} as seconds
inner join {{ ref('int_job_work') }} as jobs on seconds.job_key = jobs.job_key
