{{ config(materialized='ephemeral') }}

with

spans as (
    select
        first_creation_time as span_start,
        date_trunc('hour', last_creation_time) + interval '1' hour as span_end
    from {{ ref('int_project_regions') }}
    union all
    select
        min(hour_start) as span_start,
        max(hour_start) + interval '1' hour as span_end
    from {{ ref('int_job_hours') }}
    union all
    select
        min(period_start) as span_start,
        max(period_end) as span_end
    from {{ ref('int_timeline_periods') }}
    {% for changes in ('int_reservation_changes', 'int_commitment_changes') %}
        union all
        select
            min(change_timestamp) as span_start,
            max(change_timestamp) as span_end
        from {{ ref(changes) }}
        -- A snapshot may be dated by its load, which says nothing of how far the history reaches.
        where not is_snapshot
    {% endfor %}
)

select
    date_trunc('hour', min(span_start)) as history_start,
    date_trunc('hour', max(span_end) + interval '3599.999' second) as history_end
from spans
