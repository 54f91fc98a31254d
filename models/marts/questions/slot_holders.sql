with

queued as (
    select
        *,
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
        *,
        div(unix_millis(period_start), 1000) as second_number
    from {{ ref('pool_seconds') }}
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
