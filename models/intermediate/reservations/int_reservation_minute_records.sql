{{ config(materialized='appended') }}

select
    *,
    {{ slotbook.text_key("concat_ws(':', batch, file, position)") }} as record_key,
    -- Of two exports of one minute, one may have been taken before the minute ended, or have fewer columns.
    array_size(per_second_details) * 8
    + case when autoscale is not null then 4 else 0 end
    + case when array_size(labels) > 0 then 2 else 0 end
    + case when array_size(reservation_group_path) > 0 then 1 else 0 end as completeness,
    {{ slotbook.hash_of(['per_second_details', 'autoscale', 'labels', 'reservation_group_path']) }}
        as nested_fingerprint,
    -- Taken out here, so that later steps need not read the seconds.
    coalesce(
        autoscale.max_slots,
        array_max(transform(per_second_details, {{ slotbook.each('detail') }} detail.autoscale_max_slots))
    ) as autoscale_max_slots,
    greatest(
        autoscale.current_slots,
        array_max(transform(per_second_details, {{ slotbook.each('detail') }} detail.autoscale_current_slots)),
        div(period_autoscale_slot_seconds + 59, 60)
    ) as autoscaled_slots,
    coalesce(
        slots_assigned,
        slot_capacity,
        array_max(transform(per_second_details, {{ slotbook.each('detail') }} detail.slots_assigned))
    ) as baseline_slots
from {{ ref('stg_exports__reservation_minutes') }}
where {{ slotbook.has_arrived() }}
