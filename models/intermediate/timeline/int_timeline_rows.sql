{{ config(materialized='appended') }}

select
    {{ slotbook.job_key(slotbook.region_name('region'), 'project_id', 'job_id') }} as job_key,
    *
from {{ ref('stg_exports__timeline_rows') }}
where {{ slotbook.has_arrived() }}
