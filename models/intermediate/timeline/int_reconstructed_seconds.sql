{{ config(
    materialized='incremental',
    incremental_strategy='append',
    partition_by=slotbook.batch_partitions(),
    pre_hook='{{ slotbook.forget_touched_jobs() }}',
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
        {{ slotbook.epoch_millis('creation_time') }} as created_ms,
        {{ slotbook.epoch_millis('start_time') }} as reported_start_ms,
        {{ slotbook.epoch_millis('least(last_observed_time, %s)' % slotbook.add_seconds(
            'creation_time', '86400 * ' ~ slotbook.longest_job_days('true')
        )) }} as ended_ms,
        {{ slotbook.array_min(slotbook.transform_array('job_stages', 'stage', 'stage.start_ms')) }} as first_stage_ms,
        {{ slotbook.filter_array(
            slotbook.transform_array('timeline', 'point', slotbook.struct_of({
                'elapsed_ms': 'point.elapsed_ms', 'used': 'point.total_slot_ms',
                'runnable': 'point.estimated_runnable_units',
            })),
            'point', 'point.elapsed_ms is not null and point.used is not null'
        ) }} as samples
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
            when {{ slotbook.array_length('samples') }} > 0
                then greatest({{ slotbook.array_max(slotbook.transform_array('samples', 'point', 'point.used')) }}, 0)
        end as total
    from jobs
),

-- Real samples can go backwards, or past the job's end or total. Clamping and sorting makes the curve rise.
clamped as (
    select
        *,
        array_sort({{ slotbook.transform_array(
            'samples', 'point', 'started_ms + least(greatest(point.elapsed_ms, 0), ended_ms - started_ms)'
        ) }}) as sample_times,
        array_sort({{ slotbook.transform_array('samples', 'point', 'least(greatest(point.used, 0), total)') }})
            as sample_totals,
        {{ slotbook.transform_array('samples', 'point', 'point.runnable') }} as sample_units
    from runs
),

-- The curve is flat from before the job's first second until work begins, and again from its end.
curves as (
    select
        job_key,
        creation_time,
        has_imported_seconds,
        batch,
        {{ slotbook.int_divide('created_ms', 1000) }} as first_second,
        {{ slotbook.int_divide('ended_ms', 1000) }} as last_second,
        {{ slotbook.array_concat([
            slotbook.array_of([
                'created_ms - 1000',
                'case when first_stage_ms between started_ms and %s - 1 then first_stage_ms else started_ms end'
                % slotbook.array_element('sample_times', 1),
            ]),
            'sample_times',
            slotbook.array_of(['ended_ms', 'ended_ms + 1000']),
        ]) }} as times,
        {{ slotbook.array_concat([slotbook.array_of([0, 0]), 'sample_totals', slotbook.array_of(['total', 'total'])]) }}
            as totals,
        {{ slotbook.array_concat([
            slotbook.array_of(['null', 'null']),
            'sample_units',
            slotbook.array_of([slotbook.array_element('sample_units', -1)] * 2),
        ]) }} as units
    from clamped
),

pieces as (
    select
        *,
        {{ slotbook.explode(slotbook.series(0, slotbook.int_divide('last_second - first_second', piece_seconds))) }}
            as piece
    from curves
),

{%- set clock_seconds = slotbook.transform_array('times', 'moment', slotbook.int_divide('moment', 1000)) %}

-- A segment joins two points of the curve. It owns the ticks, which are the whole seconds, after its start and up to
-- its end.
segments as (
    select
        *,
        {{ slotbook.explode(slotbook.series(1, slotbook.array_length('times') ~ ' - 1')) }} as segment
    from (select *, {{ clock_seconds }} as ticks from pieces) as with_ticks
),

bounded as (
    select
        *,
        {{ slotbook.array_element('ticks', 'segment') }} as tick_before,
        greatest({{ slotbook.array_element('ticks', 'segment') }}, first_second + piece * {{ piece_seconds }}) + 1
            as first_tick,
        least(
            {{ slotbook.array_element('ticks', 'segment + 1') }},
            first_second + (piece + 1) * {{ piece_seconds }},
            last_second + 1
        ) as last_tick
    from segments
),

-- The tick before a segment's first belongs to an earlier segment.
owners as (
    select
        *,
        array_position(ticks, tick_before) - 1 as earlier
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
        {% for prefix, index in {'': 'segment', 'earlier_': 'earlier'}.items() -%}
            {{ slotbook.array_element('times', index) }} as {{ prefix }}from_ms,
            {{ slotbook.array_element('times', index ~ ' + 1') }} as {{ prefix }}to_ms,
            {{ slotbook.array_element('totals', index) }} as {{ prefix }}from_total,
            {{ slotbook.array_element('totals', index ~ ' + 1') }} as {{ prefix }}to_total,
        {% endfor -%}
        {{ slotbook.array_element('units', 'segment') }} as from_units,
        {{ slotbook.array_element('units', 'segment + 1') }} as to_units
    from owners
),

seconds as (
    select
        *,
        earlier_from_total + {{ slotbook.share_of(
            'earlier_to_total - earlier_from_total', 'tick_before * 1000 - earlier_from_ms',
            'earlier_to_ms - earlier_from_ms'
        ) }} - from_total as used_at_tick_before,
        {{ slotbook.explode(slotbook.series('first_tick', 'last_tick')) }} as tick
    from lines
)

select
    job_key,
    creation_time as job_creation_time,
    {{ slotbook.from_epoch_millis('(tick - 1) * 1000') }} as period_start,
    {{ slotbook.share_of('to_total - from_total', 'tick * 1000 - from_ms', 'to_ms - from_ms') }} - case
        when tick - 1 = tick_before then used_at_tick_before
        else {{ slotbook.share_of('to_total - from_total', '(tick - 1) * 1000 - from_ms', 'to_ms - from_ms') }}
    end as period_slot_ms,
    case when tick * 1000 = to_ms then to_units else from_units end as period_estimated_runnable_units,
    has_imported_seconds,
    batch
from seconds
