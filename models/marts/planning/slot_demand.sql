with

paid_jobs as (
    select
        job_key,
        region,
        project_id,
        job_id,
        reservation_id,
        is_script,
        slot_ms
    from {{ ref('int_job_work') }}
    where not is_shared_pool and not is_spark
),

seconds as (
    select * from {{ ref('int_job_seconds') }}
    where period_slot_ms > 0 and imported_reservation_id is distinct from 'default-pipeline'
),

demand as (
    select
        paid_jobs.region,
        seconds.period_start,
        paid_jobs.project_id,
        paid_jobs.job_id,
        coalesce(seconds.imported_reservation_id, paid_jobs.reservation_id) as reservation_id,
        seconds.period_slot_ms as slot_ms
    from seconds
    inner join paid_jobs on seconds.job_key = paid_jobs.job_key
    where not paid_jobs.is_script
    union all
    select
        paid_jobs.region,
        seconds.period_start,
        paid_jobs.project_id,
        paid_jobs.job_id,
        coalesce(seconds.imported_reservation_id, paid_jobs.reservation_id) as reservation_id,
        -- A script's seconds include its children's, so they only tell when the part that no child explains ran.
        {{ slotbook.allocate(
            'paid_jobs.slot_ms', 'seconds.period_slot_ms', 'seconds.job_key', 'seconds.period_start'
        ) }} as slot_ms
    from seconds
    inner join paid_jobs on seconds.job_key = paid_jobs.job_key
    where paid_jobs.is_script and paid_jobs.slot_ms > 0
)

select * from demand
where slot_ms > 0
