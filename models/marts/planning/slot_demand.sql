with

named_jobs as (
    select
        job_key,
        region,
        project_id,
        job_id,
        recorded_reservation_id as reservation_id,
        stream_name,
        is_script,
        slot_ms,
        observed_slot_ms
    from {{ ref('int_job_streams') }}
    where not is_shared_pool and not is_spark and not is_shapeless
),

-- Hashing the streams is much quicker than hashing the jobs.
streams as (
    select
        stream_name,
        min({{ slotbook.stream_key('stream_name') }}) as stream_key
    from (select distinct stream_name from named_jobs) as names
    group by stream_name
),

paid_jobs as (
    select
        named_jobs.*,
        streams.stream_key
    from named_jobs
    left join streams on named_jobs.stream_name = streams.stream_name
),

{#- As a step of its own, DuckDB would copy every second before it applied a filter on time. #}
{%- set seconds -%}
    (
        select * from {{ ref('int_job_seconds') }}
        where period_slot_ms > 0 and imported_reservation_id is distinct from 'default-pipeline'
    )
{%- endset %}

scripts_and_unfinished as (
    select
        paid_jobs.*,
        seconds.period_start,
        seconds.period_slot_ms,
        seconds.imported_reservation_id,
        -- Imported seconds have the first claim on the slot time that was observed, and then the earliest.
        cast(sum(seconds.period_slot_ms) over (
            partition by seconds.job_key
            order by seconds.is_imported desc, seconds.period_start asc rows unbounded preceding
        ) as bigint) - seconds.period_slot_ms as claimed_slot_ms
    from {{ seconds }} as seconds
    inner join paid_jobs on seconds.job_key = paid_jobs.job_key
    where case when paid_jobs.is_script then paid_jobs.slot_ms > 0 else paid_jobs.observed_slot_ms is not null end
),

-- What an unfinished job used beyond that would all fall in a few seconds. For a finished one, least() skips the NULL.
shaped as (
    select
        *,
        greatest(0, least(period_slot_ms, observed_slot_ms - claimed_slot_ms)) as known_slot_ms,
        case when is_script then least(slot_ms, observed_slot_ms) end as script_slot_ms
    from scripts_and_unfinished
),

demand as (
    select
        paid_jobs.region,
        seconds.period_start,
        paid_jobs.project_id,
        paid_jobs.job_id,
        coalesce(seconds.imported_reservation_id, paid_jobs.reservation_id) as reservation_id,
        seconds.period_slot_ms as slot_ms,
        paid_jobs.stream_key
    from {{ seconds }} as seconds
    inner join paid_jobs on seconds.job_key = paid_jobs.job_key
    where not paid_jobs.is_script and paid_jobs.observed_slot_ms is null
    union all
    select
        region,
        period_start,
        project_id,
        job_id,
        coalesce(imported_reservation_id, reservation_id) as reservation_id,
        -- A script's seconds include its children's, so they only tell when the part that no child explains ran.
        coalesce({{ slotbook.allocate('script_slot_ms', 'known_slot_ms', 'job_key', 'period_start') }}, known_slot_ms)
            as slot_ms,
        stream_key
    from shaped
)

select * from demand
where slot_ms > 0
