{{ config(materialized='ephemeral') }}

{%- set gib = 'power(2, 30)' %}

with stored as (
    select
        *,
        {{ slotbook.is_table_copy('table_type') }} as is_copy,
        {{ slotbook.sizes_by_age(
            'total_logical_bytes', 'active_logical_bytes', 'long_term_logical_bytes', 'logical_'
        ) }},
        {{ slotbook.sizes_by_age(
            'total_physical_bytes', 'active_physical_bytes', 'long_term_physical_bytes', 'physical_'
        ) }}
    from {{ slotbook.counted_records(ref('int_table_storage_records')) }} as counted
    -- Hidden datasets hold the tables of scripts and sessions. Views store nothing, and the files of external and
    -- BigLake tables are billed by Cloud Storage.
    where left(table_schema, 1) != '_'
        and coalesce(upper(table_type), '') not in ('VIEW', 'EXTERNAL')
        and coalesce(upper(managed_table_type), '') != 'BIGLAKE'
),

-- An estimate of cost takes a bare total for active bytes. Advice makes no such guess, nor believes that data
-- compresses to nothing.
judged as (
    select
        *,
        not logical_lacks_columns as has_logical,
        not physical_lacks_columns and (
            physical_active_size + physical_long_term_size > 0
            or is_deleted
            or coalesce(logical_active_size + logical_long_term_size, 0) = 0
        ) as has_physical
    from stored
)

select
    snapshot_key,
    item_key,
    region,
    project_id,
    table_schema as dataset_id,
    table_name as table_id,
    coalesce(upper(table_type) like 'MATERIALIZED%', false) as is_materialized_view,
    is_copy,
    is_deleted,
    creation_time,
    storage_last_modified_time,
    case when is_deleted then 0 when has_logical then logical_active_size end / {{ gib }} as active_logical_gib,
    case when is_deleted then 0 when has_logical then logical_long_term_size end / {{ gib }} as long_term_logical_gib,
    case
        when has_physical then {{ slotbook.billed_as_active(
            'physical_active_size', 'physical_long_term_size', 'fail_safe_physical_bytes', 'not is_deleted'
        ) }}
    end / {{ gib }} as active_physical_gib,
    case when is_deleted then 0 when has_physical then physical_long_term_size end / {{ gib }}
        as long_term_physical_gib,
    coalesce(
        time_travel_physical_bytes, case when physical_active_size = 0 and has_physical then 0 end
    ) / {{ gib }} as time_travel_gib
from judged
