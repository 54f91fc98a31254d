{%- set is_summed -%}
    {{ slotbook.sums_minutes() }} and last_period_start < date_trunc('second', {{ slotbook.clock() }})
{%- endset -%}

with minutes as (
    select
        *,
        unix_millis(first_period_start) as first_ms
    from {{ ref('int_reconstructed_minutes') }}
    where not ({{ is_summed }})
),

spread as (
    select
        *,
        {{ slotbook.explode_with_offset('slot_ms_by_second', 'period_slot_ms', 'seconds_before') }}
    from minutes
),

seconds as (
    select
        *,
        timestamp_millis(first_ms + seconds_before * 1000) as period_start
    from spread
)

select
    job_key,
    job_creation_time,
    period_start,
    period_slot_ms,
    {{ slotbook.item_at('runnable_units_by_second', 'seconds_before + 1') }} as period_estimated_runnable_units,
    has_imported_seconds,
    batch
from seconds
-- This removes no row. It lets a filter on period_start skip minutes: DuckDB carries its bounds over one inequality for
-- each comparison with a constant that follows.
where
    first_period_start <= period_start
    and last_period_start >= period_start
    and period_start >= {{ slotbook.beginning_of_time() }}
    and period_start <= {{ slotbook.end_of_time() }}
union all
-- Only for a query that cannot tell the difference does a job's minute stand for its seconds.
select
    job_key,
    job_creation_time,
    first_period_start as period_start,
    slot_ms as period_slot_ms,
    cast(null as bigint) as period_estimated_runnable_units,
    has_imported_seconds,
    batch
from {{ ref('int_reconstructed_minutes') }}
where {{ is_summed }}
