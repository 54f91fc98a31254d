{{ config(materialized='appended') }}

select
    *,
    {{ slotbook.snapshot_keys('SCHEMATA_OPTIONS', ['schema_name', 'option_name']) }}
from {{ ref('stg_exports__schemata_options') }}
where {{ slotbook.has_arrived() }}
