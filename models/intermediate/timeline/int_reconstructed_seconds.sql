{{ config(
    materialized='appended',
    partition_by=slotbook.partitions(['batch', 'partition_date']),
    pre_hook='{{ slotbook.forget_touched_jobs() }}',
    post_hook='{{ slotbook.note_jobs_seen() }}',
) }}

{#- A long job is expanded in pieces of this many seconds, so that no array grows with its length. -#}
{%- set piece_seconds = 600 %}

-- Each job becomes a curve of cumulative slot time. A second holds the difference between the curve's rounded-down
-- values at its two ends, so the seconds add up to the total exactly.
with jobs as (
    select
        job_key,
        creation_time,
        has_imported_seconds,
        batch,
        state,
        total_slot_ms,
        unix_millis(creation_time) as created_ms,
        unix_millis(start_time) as reported_start_ms,
        unix_millis(
            least(last_observed_time, creation_time + {{ slotbook.longest_job_days('true') }} * interval '1' day)
        ) as ended_ms,
        array_min(transform(job_stages, {{ slotbook.each('stage') }} stage.start_ms)) as first_stage_ms,
        filter(
            transform(timeline, {{ slotbook.each('point') }} {{ slotbook.struct_of({
                'elapsed_ms': 'point.elapsed_ms', 'used': 'point.total_slot_ms',
                'runnable': 'point.estimated_runnable_units',
            }) }}),
            {{ slotbook.each('point') }} point.elapsed_ms is not null and point.used is not null
        ) as samples
    from {{ ref('int_jobs') }}
    where {{ slotbook.has_arrived() }}
),

runs as (
    select
        *,
        case
            when state = 'PENDING' then ended_ms
            else least(greatest(reported_start_ms, created_ms), ended_ms)
        end as started_ms,
        case
            when total_slot_ms is not null then total_slot_ms
            when state = 'PENDING' then 0
            when array_size(samples) > 0
                then greatest(array_max(transform(samples, {{ slotbook.each('point') }} point.used)), 0)
        end as total
    from jobs
),

-- Real samples can go backwards, or past the job's end or total. Clamping and sorting makes the curve rise.
clamped as (
    select
        *,
        array_sort(transform(
            samples,
            {{ slotbook.each('point') }} started_ms + least(greatest(point.elapsed_ms, 0), ended_ms - started_ms)
        )) as sample_times,
        array_sort(transform(samples, {{ slotbook.each('point') }} least(greatest(point.used, 0), total)))
            as sample_totals,
        transform(samples, {{ slotbook.each('point') }} point.runnable) as sample_units
    from runs
),

with_ends as (
    select
        *,
        case
            when first_stage_ms between started_ms and try_element_at(sample_times, 1) - 1 then first_stage_ms
            else started_ms
        end as work_began_ms,
        try_element_at(sample_units, -1) as last_units
    from clamped
),

-- The curve is flat from before the job's first second until work begins, and again from its end.
curves as (
    select
        job_key,
        creation_time,
        has_imported_seconds,
        batch,
        div(created_ms, 1000) as first_second,
        div(ended_ms, 1000) as last_second,
        concat(
            {{ slotbook.array_of(['created_ms - 1000', 'work_began_ms']) }},
            sample_times,
            {{ slotbook.array_of(['ended_ms', 'ended_ms + 1000']) }}
        ) as times,
        concat({{ slotbook.array_of([0, 0]) }}, sample_totals, {{ slotbook.array_of(['total', 'total']) }}) as totals,
        concat(
            {{ slotbook.array_of(['null', 'null']) }},
            sample_units,
            {{ slotbook.array_of(['last_units', 'last_units']) }}
        ) as units
    from with_ends
),

pieces as (
    select
        *,
        transform(times, {{ slotbook.each('moment') }} div(moment, 1000)) as ticks,
        explode({{ slotbook.series(0, 'div(last_second - first_second, ' ~ piece_seconds ~ ')') }}) as piece
    from curves
),

-- A segment joins two points of the curve. It owns the ticks, which are the whole seconds, after its start and up to
-- its end.
segments as (
    select
        *,
        cast(segment_number as int) as segment
    from (select *, explode({{ slotbook.series(1, 'array_size(times) - 1') }}) as segment_number from pieces) as split
),

bounded as (
    select
        *,
        try_element_at(ticks, segment) as tick_before,
        greatest(try_element_at(ticks, segment), first_second + piece * {{ piece_seconds }}) + 1 as first_tick,
        least(try_element_at(ticks, segment + 1), first_second + (piece + 1) * {{ piece_seconds }}, last_second + 1)
            as last_tick
    from segments
),

-- The tick before a segment's first belongs to an earlier segment.
owners as (
    select
        *,
        cast(array_position(ticks, tick_before) as int) as earlier_end
    from bounded
    where first_tick <= last_tick
),

lines as (
    select
        job_key,
        creation_time,
        has_imported_seconds,
        batch,
        tick_before,
        first_tick,
        last_tick,
        try_element_at(times, segment) as from_ms,
        try_element_at(times, segment + 1) as to_ms,
        try_element_at(totals, segment) as from_total,
        try_element_at(totals, segment + 1) as to_total,
        try_element_at(times, nullif(earlier_end - 1, 0)) as earlier_from_ms,
        try_element_at(times, earlier_end) as earlier_to_ms,
        try_element_at(totals, nullif(earlier_end - 1, 0)) as earlier_from_total,
        try_element_at(totals, earlier_end) as earlier_to_total,
        try_element_at(units, segment) as from_units,
        try_element_at(units, segment + 1) as to_units
    from owners
),

seconds as (
    select
        *,
        earlier_from_total + {{ slotbook.share_of(
            'earlier_to_total - earlier_from_total', 'tick_before * 1000 - earlier_from_ms',
            'earlier_to_ms - earlier_from_ms'
        ) }} - from_total as used_at_tick_before,
        explode({{ slotbook.series('first_tick', 'last_tick') }}) as tick
    from lines
)

select
    job_key,
    creation_time as job_creation_time,
    timestamp_millis((tick - 1) * 1000) as period_start,
    {{ slotbook.share_of('to_total - from_total', 'tick * 1000 - from_ms', 'to_ms - from_ms') }} - case
        when tick - 1 = tick_before then used_at_tick_before
        else {{ slotbook.share_of('to_total - from_total', '(tick - 1) * 1000 - from_ms', 'to_ms - from_ms') }}
    end as period_slot_ms,
    case when tick * 1000 = to_ms then to_units else from_units end as period_estimated_runnable_units,
    has_imported_seconds,
    batch
{{ slotbook.and_partition_date('creation_time') }}
from seconds
