{{ config(
    materialized='appended',
    partition_by=slotbook.partitions(['batch']),
    pre_hook='{{ slotbook.forget_touched_jobs() }}',
    post_hook='{{ slotbook.note_jobs_seen() }}',
) }}

with

long_jobs as (
    select
        job_key,
        batch
    from {{ ref('int_jobs') }}
    where {{ slotbook.has_arrived() }}
        and (has_imported_seconds or date_trunc('hour', creation_time) != date_trunc('hour', last_observed_time))
)

select
    long_jobs.job_key,
    date_trunc('hour', seconds.period_start) as hour_start,
    seconds.imported_reservation_id,
    cast(sum(seconds.period_slot_ms) as bigint) as slot_ms,
    long_jobs.batch
from {{ ref('int_job_seconds') }} as seconds
inner join long_jobs on seconds.job_key = long_jobs.job_key
where {{ slotbook.has_arrived('seconds.batch') }}
group by all
