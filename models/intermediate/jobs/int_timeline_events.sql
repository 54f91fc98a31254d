{{ config(materialized='ephemeral') }}

{%- set job_level = slotbook.timeline_job_columns() + [
    'region', 'creation_time', 'start_time', 'end_time', 'has_reservation_column', 'has_statement_type_column',
] %}

with timeline_rows as (
    select
        {{ job_level | reject('eq', 'state') | join(', ') }},
        -- A row's state is that of its second. The job had finished if the export knows its end.
        case when end_time is not null then 'DONE' else state end as state,
        period_start,
        batch,
        file,
        position,
        problem
    from {{ ref('int_timeline_rows') }}
),

events as (
    select
        {{ job_level | join(', ') }},
        max(period_start) as observed_time,
        'timeline_export' as source,
        batch,
        file,
        min(position) as position,
        problem
    from timeline_rows
    -- Each bad row stays an event of its own, so that each is reported.
    group by {{ job_level | join(', ') }}, batch, file, problem, case when problem is not null then position end
)

select {{ slotbook.job_event_columns(only=job_level + ['observed_time']) }}
from events
