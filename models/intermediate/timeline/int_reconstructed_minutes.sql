{{ config(
    materialized='appended',
    partition_by=slotbook.partitions(['batch', 'partition_date']),
    pre_hook='{{ slotbook.forget_touched_jobs() }}',
    post_hook='{{ slotbook.note_jobs_seen() }}',
) }}

{#- A long job is expanded in pieces of this many seconds, whole minutes, so that no array grows with its length. -#}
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

cut as (
    select
        *,
        explode({{ slotbook.series('div(first_second, %d)' % piece_seconds, 'div(last_second, %d)' % piece_seconds) }})
            as piece
    from curves
),

-- A tick is a whole second, at which one period ends and the next begins.
pieces as (
    select
        *,
        greatest(first_second, piece * {{ piece_seconds }}) as first_tick,
        least(last_second + 1, (piece + 1) * {{ piece_seconds }}) as last_tick
    from cut
),

-- A line joins two points of the curve. It owns the ticks after its start and up to its end.
with_lines as (
    select
        *,
        transform(
            filter(
                {{ slotbook.series(1, 'array_size(times) - 1') }},
                {{ slotbook.each('place') }} {{ slotbook.item_at('times', 'place') }} < last_tick * 1000
                and {{ slotbook.item_at('times', 'place + 1') }} >= first_tick * 1000
            ),
            {{ slotbook.each('place') }} {{ slotbook.struct_of({
                'from_ms': slotbook.item_at('times', 'place'), 'to_ms': slotbook.item_at('times', 'place + 1'),
                'from_total': slotbook.item_at('totals', 'place'), 'to_total': slotbook.item_at('totals', 'place + 1'),
                'from_units': slotbook.item_at('units', 'place'), 'to_units': slotbook.item_at('units', 'place + 1'),
            }) }}
        ) as lines
    from pieces
),

with_ticks as (
    select
        *,
        flatten(transform(lines, {{ slotbook.each('line') }} transform(
            {{ slotbook.series(
                'greatest(div(line.from_ms, 1000) + 1, first_tick)', 'least(div(line.to_ms, 1000), last_tick)'
            ) }},
            {{ slotbook.each('tick') }} {{ slotbook.struct_of({
                'used': 'line.from_total + ' ~ slotbook.share_of(
                    'line.to_total - line.from_total', 'tick * 1000 - line.from_ms', 'line.to_ms - line.from_ms'
                ),
                'units': 'case when tick * 1000 = line.to_ms then line.to_units else line.from_units end',
            }) }}
        ))) as ticks
    from with_lines
),

by_tick as (
    select
        job_key,
        creation_time,
        has_imported_seconds,
        batch,
        first_tick,
        last_tick,
        transform(ticks, {{ slotbook.each('tick') }} tick.used) as used_by_tick,
        transform(ticks, {{ slotbook.each('tick') }} tick.units) as units_by_tick
    from with_ticks
),

minutes as (
    select
        *,
        explode({{ slotbook.series('div(first_tick, 60)', 'div(last_tick - 1, 60)') }}) as minute_number
    from by_tick
),

-- The places, among its piece's ticks, of the first and last that end a second of the minute.
placed as (
    select
        *,
        greatest(first_tick, minute_number * 60) - first_tick + 2 as first_place,
        least(last_tick, minute_number * 60 + 60) - first_tick + 1 as last_place
    from minutes
),

spread as (
    select
        *,
        transform(
            {{ slotbook.series('first_place', 'last_place') }},
            {{ slotbook.each('place') }}
            {{ slotbook.item_at('used_by_tick', 'place') }} - {{ slotbook.item_at('used_by_tick', 'place - 1') }}
        ) as slot_ms_by_second
    from placed
)

select
    job_key,
    creation_time as job_creation_time,
    timestamp_millis((first_tick + first_place - 2) * 1000) as first_period_start,
    timestamp_millis((first_tick + last_place - 2) * 1000) as last_period_start,
    {{ slotbook.array_sum('slot_ms_by_second') }} as slot_ms,
    slot_ms_by_second,
    transform(
        {{ slotbook.series('first_place', 'last_place') }},
        {{ slotbook.each('place') }} {{ slotbook.item_at('units_by_tick', 'place') }}
    ) as runnable_units_by_second,
    has_imported_seconds,
    batch
{{ slotbook.and_partition_date('creation_time') }}
from spread
