{%- set clock = slotbook.clock() -%}
{%- set clock_ms = slotbook.epoch_millis(clock) -%}
{%- set start_ms = slotbook.epoch_millis('seconds.period_start') -%}
{%- set from_ms = 'greatest(%s, %s)' % (start_ms, slotbook.epoch_millis('jobs.start_time')) -%}
{%- set to_ms = 'least(%s + 1000, %s)' % (start_ms, slotbook.epoch_millis('jobs.last_observed_time')) -%}
{%- set period_end = slotbook.add_seconds('seconds.period_start', 1) -%}
{%- set is_under_way = "seconds.period_start = date_trunc('second', %s) and jobs.is_rewound" % clock -%}

select
    jobs.region,
    seconds.period_start,
    -- The clock can fall inside a second, which then holds only the share that has passed.
    case
        when not ({{ is_under_way }}) then seconds.period_slot_ms
        when jobs.state = 'PENDING' or {{ clock_ms }} <= {{ from_ms }} then 0
        else {{ slotbook.share_of('seconds.period_slot_ms', clock_ms ~ ' - ' ~ from_ms, to_ms ~ ' - ' ~ from_ms) }}
    end as period_slot_ms,
    seconds.period_shuffle_ram_usage_ratio,
    case when not ({{ is_under_way }}) then seconds.period_estimated_runnable_units end
        as period_estimated_runnable_units,
    case
        when {{ is_under_way }} then jobs.state
        when seconds.imported_state is not null then seconds.imported_state
        when jobs.state = 'PENDING' or jobs.start_time >= {{ period_end }} then 'PENDING'
        when jobs.state = 'DONE' and jobs.last_observed_time < {{ period_end }} then 'DONE'
        when coalesce(jobs.state, cast(jobs.start_time as string)) is not null then 'RUNNING'
    end as state,
    case when seconds.has_own_reservation then seconds.imported_reservation_id else jobs.reservation_id end
        as reservation_id,
    case
        when seconds.has_own_reservation and (seconds.imported_reservation_id is distinct from jobs.reservation_id)
            then seconds.imported_edition
        else jobs.edition
    end as edition,
    seconds.job_creation_time,
    jobs.start_time as job_start_time,
    jobs.end_time as job_end_time,
    {% for name in slotbook.timeline_job_columns() if name not in ['state', 'reservation_id', 'edition'] -%}
        jobs.{{ name }},
    {% endfor -%}
    jobs.is_in_project,
    jobs.is_in_folder,
    jobs.is_in_organization,
    jobs.is_by_principal
from {{ ref('int_job_seconds') }} as seconds
-- The creation time is in the join so that a filter on it reaches both tables.
inner join {{ ref('int_current_jobs') }} as jobs
    on seconds.job_key = jobs.job_key and seconds.job_creation_time = jobs.creation_time
-- Only the clock removes rows. The rest lets a filter on period_start skip jobs too: DuckDB carries its bounds over
-- one inequality for each comparison with a constant that follows.
where
    jobs.timeline_from <= seconds.period_start
    and jobs.timeline_to >= seconds.period_start
    and seconds.period_start >= {{ slotbook.beginning_of_time() }}
    and seconds.period_start <= {{ clock }}
