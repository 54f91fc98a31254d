{%- set clock_second = "date_trunc('second', " ~ slotbook.clock() ~ ")" -%}

-- Each second of each job, up to the clock.
-- The scope joins the jobs here, so that a view's filter on it drops them before they are spread over their seconds.
with jobs as (
    select
        jobs.*,
        scope.project_id as scope_project_id,
        scope.folder_number as scope_folder_number,
        scope.organization_key as scope_organization_key,
        scope.has_many_projects,
        scope.has_many_folders,
        scope.has_many_organizations,
        case when jobs.is_rewound then unix_millis(greatest({{ clock_second }}, jobs.start_time)) end as from_ms
    from {{ ref('int_jobs_at_the_clock') }} as jobs
    cross join {{ ref('current_scope') }} as scope
),

-- The clock can fall inside a second, which then holds only the share that has passed. Two small numbers say how much,
-- since all that a query needs of a job is copied to each of its seconds.
spans as (
    select
        *,
        cast(case
            when is_rewound and state = 'PENDING' then 0
            else unix_millis({{ slotbook.clock() }}) - from_ms
        end as int) as passed_ms,
        cast(least(unix_millis({{ clock_second }}) + 1000, unix_millis(last_observed_time)) - from_ms as int) as span_ms
    from jobs
),

seconds as (
    select
        seconds.period_start,
        seconds.period_slot_ms,
        seconds.period_shuffle_ram_usage_ratio,
        seconds.period_estimated_runnable_units,
        seconds.has_own_reservation,
        seconds.imported_state,
        seconds.imported_reservation_id,
        seconds.imported_edition,
        seconds.job_creation_time,
        jobs.*,
        seconds.period_start + interval '1' second as period_end,
        seconds.period_start = {{ clock_second }} and jobs.passed_ms is not null as is_under_way
    from {{ ref('int_job_seconds') }} as seconds
    -- The creation time is in the join so that a filter on it reaches both tables.
    inner join spans as jobs on seconds.job_key = jobs.job_key and seconds.job_creation_time = jobs.creation_time
    -- Only the clock removes rows. The rest lets a filter on period_start skip jobs too: DuckDB carries its bounds over
    -- one inequality for each comparison with a constant that follows.
    where
        jobs.timeline_from <= seconds.period_start
        and jobs.timeline_to >= seconds.period_start
        and seconds.period_start >= {{ slotbook.beginning_of_time() }}
        and seconds.period_start <= {{ slotbook.clock() }}
)

select
    region,
    period_start,
    case
        when not is_under_way then period_slot_ms
        when passed_ms = 0 then 0
        else {{ slotbook.share_of('period_slot_ms', 'passed_ms', 'span_ms') }}
    end as period_slot_ms,
    period_shuffle_ram_usage_ratio,
    case when not is_under_way then period_estimated_runnable_units end as period_estimated_runnable_units,
    case
        when is_under_way then state
        when imported_state is not null then imported_state
        when state = 'PENDING' or start_time >= period_end then 'PENDING'
        when state = 'DONE' and last_observed_time < period_end then 'DONE'
        when coalesce(state, cast(start_time as string)) is not null then 'RUNNING'
    end as state,
    case when has_own_reservation then imported_reservation_id else reservation_id end as reservation_id,
    case
        when has_own_reservation and (imported_reservation_id is distinct from reservation_id) then imported_edition
        else edition
    end as edition,
    job_creation_time,
    start_time as job_start_time,
    end_time as job_end_time,
    {% for name in slotbook.timeline_job_columns() if name not in ['state', 'reservation_id', 'edition'] -%}
        {{ name }},
    {% endfor -%}
    creation_time,
    is_unfinished,
    organization_key,
    scope_project_id,
    scope_folder_number,
    scope_organization_key,
    has_many_projects,
    has_many_folders,
    has_many_organizations
from seconds
