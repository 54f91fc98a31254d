{{ config(materialized='incremental', incremental_strategy='append') }}

select
    *,
    {{ slotbook.text_key("concat_ws(':', batch, file, position)") }} as record_key,
    -- Of two exports of one minute, one may have been taken before the minute ended, or have fewer columns.
    array_size(per_second_details) * 8
    + case when autoscale is not null then 4 else 0 end
    + case when array_size(labels) > 0 then 2 else 0 end
    + case when array_size(reservation_group_path) > 0 then 1 else 0 end as completeness,
    {{ slotbook.hash_of(['per_second_details', 'autoscale', 'labels', 'reservation_group_path']) }}
        as nested_fingerprint
from {{ ref('stg_exports__reservation_minutes') }}
where {{ slotbook.has_arrived() }}
