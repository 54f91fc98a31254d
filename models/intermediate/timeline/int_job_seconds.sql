select
    job_key,
    job_creation_time,
    period_start,
    period_slot_ms,
    period_estimated_runnable_units,
    cast(null as double) as period_shuffle_ram_usage_ratio,
    false as is_imported,
    false as has_own_reservation,
    cast(null as string) as imported_state,
    cast(null as string) as imported_reservation_id,
    cast(null as string) as imported_edition,
    batch
from {{ ref('int_reconstructed_seconds') }}
where not has_imported_seconds
union all
select
    job_key,
    job_creation_time,
    period_start,
    period_slot_ms,
    period_estimated_runnable_units,
    period_shuffle_ram_usage_ratio,
    is_imported,
    has_own_reservation,
    imported_state,
    imported_reservation_id,
    imported_edition,
    batch
from {{ ref('int_imported_job_seconds') }}
