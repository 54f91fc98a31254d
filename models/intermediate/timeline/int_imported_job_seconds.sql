{{ config(
    materialized='appended',
    partition_by=slotbook.partitions(['batch', 'partition_date']),
    pre_hook='{{ slotbook.forget_touched_jobs() }}',
    post_hook='{{ slotbook.note_jobs_seen() }}',
) }}

{%- set has_arrived = slotbook.has_arrived() %}

with jobs as (
    select
        job_key,
        creation_time,
        coalesce(start_time, creation_time) as start_time,
        total_slot_ms,
        batch
    from {{ ref('int_merged_jobs') }}
    where has_imported_seconds and {{ has_arrived }}
),

imported as (
    {{ slotbook.imported_seconds() }}
),

reconstructed as (
    select * from {{ ref('int_reconstructed_seconds') }}
    where has_imported_seconds and {{ has_arrived }}
),

seconds as (
    select
        jobs.job_key,
        jobs.creation_time,
        jobs.total_slot_ms,
        jobs.batch,
        coalesce(imported.period_start, reconstructed.period_start) as period_start,
        imported.period_slot_ms as imported_slot_ms,
        imported.period_shuffle_ram_usage_ratio,
        coalesce(imported.period_estimated_runnable_units, reconstructed.period_estimated_runnable_units)
            as period_estimated_runnable_units,
        imported.state,
        imported.reservation_id,
        imported.edition,
        coalesce(imported.has_reservation_column, false) as has_own_reservation,
        case when imported.job_key is null then coalesce(reconstructed.period_slot_ms, 0) else 0 end as curve_weight,
        case
            when imported.job_key is null and reconstructed.period_start >= date_trunc('second', jobs.start_time) then 1
            else 0
        end as even_weight
    from imported
    full join reconstructed
        on imported.job_key = reconstructed.job_key and imported.period_start = reconstructed.period_start
    inner join jobs on coalesce(imported.job_key, reconstructed.job_key) = jobs.job_key
),

-- What the imported seconds leave of the total goes to the others: as the curve says, else evenly over the run.
weighted as (
    select
        *,
        total_slot_ms - cast(coalesce(sum(imported_slot_ms) over (partition by job_key), 0) as bigint) as remainder,
        case when sum(curve_weight) over (partition by job_key) > 0 then curve_weight else even_weight end as weight
    from seconds
),

accumulated as (
    select
        *,
        cast(sum(weight) over (partition by job_key order by period_start) as bigint) as weight_so_far,
        cast(sum(weight) over (partition by job_key) as bigint) as total_weight
    from weighted
)

select
    job_key,
    creation_time as job_creation_time,
    period_start,
    case
        when imported_slot_ms is not null then imported_slot_ms
        when weight = 0 or remainder < 0 then 0
        else
            {{ slotbook.share_of('remainder', 'weight_so_far', 'total_weight') }}
            - {{ slotbook.share_of('remainder', 'weight_so_far - weight', 'total_weight') }}
    end as period_slot_ms,
    period_estimated_runnable_units,
    period_shuffle_ram_usage_ratio,
    imported_slot_ms is not null as is_imported,
    has_own_reservation,
    state as imported_state,
    reservation_id as imported_reservation_id,
    edition as imported_edition,
    batch
{{ slotbook.and_partition_date('creation_time') }}
from accumulated
