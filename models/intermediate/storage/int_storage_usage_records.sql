{{ config(materialized='incremental', incremental_strategy='append') }}

select
    *,
    {{ slotbook.text_key("concat_ws('/', region, project_id, table_schema, table_name)") }} as table_key
from {{ ref('stg_exports__storage_usage') }}
where {{ slotbook.has_arrived() }}
