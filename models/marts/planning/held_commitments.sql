select
    region,
    project_id as admin_project_id,
    capacity_commitment_id,
    {{ slotbook.edition_sku('edition') }} as edition,
    lower(commitment_plan) as commitment_plan,
    slot_count,
    {{ slotbook.billing_date('commitment_end_time') }} as term_end_date
from {{ ref('int_commitment_changes') }}
where {{ slotbook.is_current_state() }} and coalesce(state, 'ACTIVE') = 'ACTIVE' and slot_count > 0
    and not coalesce(renewal_plan = 'NONE' and commitment_end_time <= {{ slotbook.clock() }}, false)
