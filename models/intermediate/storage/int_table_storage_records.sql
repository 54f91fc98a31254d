{{ config(materialized='appended') }}

select
    *,
    coalesce(deleted, table_deletion_time is not null) as is_deleted,
    {{ slotbook.snapshot_keys('TABLE_STORAGE', ['table_schema', 'table_name']) }}
from {{ ref('stg_exports__table_storage') }}
where {{ slotbook.has_arrived() }}
