{{ config(materialized='appended') }}

select
    *,
    {{ slotbook.text_key("concat_ws('/', region, project_id, table_schema, table_name)") }} as table_key,
    coalesce(
        billable_total_logical_usage,
        coalesce(billable_active_logical_usage, 0) + coalesce(billable_long_term_logical_usage, 0)
    ) as logical_usage,
    coalesce(
        billable_total_physical_usage,
        coalesce(billable_active_physical_usage, 0) + coalesce(billable_long_term_physical_usage, 0)
    ) as physical_usage
from {{ ref('stg_exports__storage_usage') }}
where {{ slotbook.has_arrived() }}
