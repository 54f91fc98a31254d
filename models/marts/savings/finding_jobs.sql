select
    finding,
    subject,
    owner,
    kind,
    region,
    project_id,
    job_id,
    creation_time,
    billing_date,
    user_email,
    reservation_id,
    {{ slotbook.from_nanos('cost_nanos') }} as cost,
    {{ slotbook.from_nanos('used_nanos') }} as used_cost,
    share,
    {{ slotbook.from_nanos('case when not needs_replay then claimed_nanos end') }} as saving,
    freed_slot_ms,
    evidence
from {{ ref('int_claimed_jobs') }}
