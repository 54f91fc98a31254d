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
            'creation_time', '86400 * ' ~ slotbook.longest_job_days()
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

bounded as (
    select
        *,
        first_second + piece * {{ piece_seconds }} as piece_start,
        least(first_second + (piece + 1) * {{ piece_seconds }}, last_second + 1) as piece_end
    from pieces
),

{%- set time_before = slotbook.array_element('times', 'segment') %}
{%- set time_after = slotbook.array_element('times', 'segment + 1') %}
{%- set total_before = slotbook.array_element('totals', 'segment') %}
{%- set total_after = slotbook.array_element('totals', 'segment + 1') %}

-- The curve at each whole second. A segment owns the whole seconds after its start, up to and including its end.
ticks as (
    select
        job_key,
        creation_time,
        has_imported_seconds,
        batch,
        piece_start,
        piece_end,
        flatten({{ slotbook.transform_array(
            slotbook.series(1, slotbook.array_length('times') ~ ' - 1'),
            'segment',
            slotbook.transform_array(
                slotbook.series(
                    'greatest(%s + 1, piece_start)' % slotbook.int_divide(time_before, 1000),
                    'least(%s, piece_end)' % slotbook.int_divide(time_after, 1000)
                ),
                'tick',
                slotbook.struct_of({
                    'used': total_before ~ ' + ' ~ slotbook.share_of(
                        total_after ~ ' - ' ~ total_before, 'tick * 1000 - ' ~ time_before, time_after ~ ' - ' ~ time_before
                    ),
                    'runnable': slotbook.array_element(
                        'units', 'case when tick * 1000 = %s then segment + 1 else segment end' % time_after
                    ),
                })
            )
        ) }}) as ticks
    from bounded
),

seconds as (
    select
        *,
        {{ slotbook.explode(slotbook.series(1, 'piece_end - piece_start')) }} as nth
    from ticks
)

select
    job_key,
    creation_time as job_creation_time,
    {{ slotbook.from_epoch_millis('(piece_start + nth - 1) * 1000') }} as period_start,
    {{ slotbook.array_element('ticks', 'nth + 1') }}.used - {{ slotbook.array_element('ticks', 'nth') }}.used
        as period_slot_ms,
    {{ slotbook.array_element('ticks', 'nth + 1') }}.runnable as period_estimated_runnable_units,
    has_imported_seconds,
    batch
from seconds
