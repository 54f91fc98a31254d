with

waits as (
    select
        region,
        project_id,
        job_id,
        user_email,
        priority,
        reservation_id,
        creation_time,
        start_time,
        -- A job with no start time was queued only if it was seen pending.
        coalesce(start_time, case when state = 'PENDING' then last_observed_time end) as queued_until
    from {{ ref('int_jobs') }}
)

select *, {{ slotbook.millis_between('creation_time', 'queued_until') }} as queued_ms
from waits
where queued_until >= creation_time + interval '1' second
