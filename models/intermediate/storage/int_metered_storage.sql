{{ config(materialized='ephemeral') }}

-- The model that is not in use shows 0. On the day of a change, both have usage.
with by_model as (
    select
        usage_date,
        region,
        project_id,
        table_schema,
        table_name,
        'physical' as billing_model,
        {{ slotbook.sizes_by_age(
            'billable_total_physical_usage', 'billable_active_physical_usage', 'billable_long_term_physical_usage'
        ) }},
        false as may_be_physical
    from {{ ref('int_storage_usage') }}
    where physical_usage > 0
    union all
    select
        usage_date,
        region,
        project_id,
        table_schema,
        table_name,
        'logical' as billing_model,
        {{ slotbook.sizes_by_age(
            'billable_total_logical_usage', 'billable_active_logical_usage', 'billable_long_term_logical_usage'
        ) }},
        logical_usage = 0 and coalesce(
            billable_total_physical_usage, billable_active_physical_usage, billable_long_term_physical_usage
        ) is null as may_be_physical
    from {{ ref('int_storage_usage') }}
    where logical_usage > 0 or physical_usage = 0
)

select
    usage_date as billing_date,
    region,
    project_id,
    table_schema,
    table_name,
    billing_model,
    cast(active_size as double) as active_mib_seconds,
    cast(long_term_size as double) as long_term_mib_seconds,
    case when lacks_columns then 'few_columns' end as estimate_reason,
    case when active_size is null or may_be_physical then 'no_size' end as unpriced_reason,
    cast(null as timestamp) as snapshot_time
from by_model
