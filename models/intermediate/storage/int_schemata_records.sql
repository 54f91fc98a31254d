{{ config(materialized='appended') }}

select
    *,
    {{ slotbook.snapshot_keys('SCHEMATA', ['schema_name']) }}
from {{ ref('stg_exports__schemata') }}
where {{ slotbook.has_arrived() }}
