{{ config(materialized='ephemeral') }}

with table_days as (
    select
        stored.*,
        days.{{ slotbook.all_columns_except(['snapshot_key', 'table_schema']) }},
        not stored.is_deleted or coalesce(stored.table_deletion_time > days.midday, false) as is_live,
        {{ slotbook.is_table_copy('stored.table_type') }} as is_copy
    from {{ slotbook.counted_records(ref('int_table_storage_records')) }} as stored
    inner join {{ ref('int_estimated_datasets') }} as days
        on stored.snapshot_key = days.snapshot_key and stored.table_schema = days.table_schema
    where coalesce(stored.creation_time < days.day_end, true)
),

-- A dropped table is free on logical billing. On physical it is paid through time travel and 7 days of fail-safe.
billed as (
    select
        *,
        case when billing_model = 'logical' then total_logical_bytes else total_physical_bytes end as total_bytes,
        case when billing_model = 'logical' then active_logical_bytes else active_physical_bytes end as active_bytes,
        case when billing_model = 'logical' then long_term_logical_bytes else long_term_physical_bytes end
            as long_term_bytes,
        case when billing_model = 'logical' then 0 else fail_safe_physical_bytes end as fail_safe_bytes
    from table_days
    where
        (
            is_live
            or billing_model = 'physical'
            and unix_millis(midday)
            < unix_millis(coalesce(table_deletion_time, snapshot_time)) + (time_travel_hours + 7 * 24) * 3600000
        )
        -- The usage timeline leaves out a copy that is the same as its base.
        and not (is_copy and is_day_metered)
),

sized as (
    select
        *,
        {{ slotbook.sizes_by_age('total_bytes', 'active_bytes', 'long_term_bytes') }},
        -- A clone or table snapshot shows its full size, and only its difference from the base is billed.
        case when not is_copy then cast(day_seconds as double) / 1048576 end as mib_seconds_per_byte
    from billed
)

select
    billing_date,
    region,
    project_id,
    table_schema,
    table_name,
    billing_model,
    {{ slotbook.billed_as_active('active_size', 'long_term_size', 'coalesce(fail_safe_bytes, 0)', 'is_live') }}
    * mib_seconds_per_byte as active_mib_seconds,
    case when is_live then long_term_size else 0 end * mib_seconds_per_byte as long_term_mib_seconds,
    case
        when is_model_assumed then 'logical_assumed'
        when lacks_columns or fail_safe_bytes is null then 'few_columns'
        when abs(unix_millis(midday) - unix_millis(snapshot_time)) > 31 * 24 * cast(3600000 as bigint)
            then 'distant_snapshot'
        else 'snapshot'
    end as estimate_reason,
    case when is_copy then 'clone_or_snapshot' when active_size is null then 'no_size' end as unpriced_reason,
    snapshot_time
from sized
