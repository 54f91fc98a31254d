with

queued as (
    select
        *,
        -- On-demand slots are granted per project.
        lower(coalesce(reservation_id, project_id)) as pool,
        div(unix_millis(creation_time), 1000) as first_second,
        div(unix_millis(queued_until), 1000) - 1 as last_second
    from {{ ref('queued_jobs') }}
),

waits as (
    select
        *,
        explode({{ slotbook.series('first_second', 'last_second') }}) as second_number
    from queued
),

busy as (
    select
        jobs.region,
        jobs.project_id,
        jobs.user_email,
        jobs.job_id,
        lower(coalesce(seconds.imported_reservation_id, jobs.reservation_id, jobs.project_id)) as pool,
        div(unix_millis(seconds.period_start), 1000) as second_number,
        -- A script's seconds include those of its loaded children.
        case
            when
                jobs.is_script
                then {{ slotbook.portion('seconds.period_slot_ms', 'jobs.slot_ms', 'jobs.total_slot_ms') }}
            else seconds.period_slot_ms
        end as slot_ms
    from {{ ref('int_job_seconds') }} as seconds
    inner join {{ ref('int_job_work') }} as jobs on seconds.job_key = jobs.job_key
    -- Loads, extracts and copies in the free shared pool take none of their project's on-demand slots.
    -- Nor do Spark procedures.
    where not (jobs.is_shared_pool or jobs.is_spark) or seconds.imported_reservation_id is not null
),

holders as (
    select
        waits.region,
        waits.project_id,
        waits.job_id,
        waits.user_email,
        waits.reservation_id,
        waits.creation_time,
        waits.queued_ms,
        busy.project_id as holder_project_id,
        busy.user_email as holder_user_email,
        max_by(busy.job_id, (busy.slot_ms, busy.job_id)) as holder_job_id,
        cast(sum(busy.slot_ms) as bigint) as holder_slot_ms
    from waits
    inner join
        busy
        on waits.second_number = busy.second_number and waits.pool = busy.pool and waits.region = busy.region
    where busy.slot_ms > 0
    group by all
)

select
    *,
    cast(holder_slot_ms as double) / sum(holder_slot_ms) over (partition by region, project_id, job_id) as holder_share
from holders
