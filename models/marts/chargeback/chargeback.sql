with

totals as (
    select
        owner,
        sub_owner,
        sum(cost_nanos) as cost_nanos,
        sum(used_nanos) as used_nanos,
        sum(estimated_nanos) as estimated_nanos,
        cast(sum(job_count) as bigint) as job_count,
        cast(sum(unpriced_job_count) as bigint) as unpriced_job_count,
        cast(sum(slot_ms) as bigint) as slot_ms,
        cast(sum(billed_bytes) as bigint) as billed_bytes
    from {{ ref('int_owner_shares') }}
    where period = 'chosen'
    group by owner, sub_owner
)

select
    totals.owner,
    totals.sub_owner,
    {{ slotbook.from_nanos('totals.cost_nanos') }} as cost,
    {{ slotbook.percent_of('totals.cost_nanos', 'sum(totals.cost_nanos) over ()') }} as percent,
    {{ slotbook.from_nanos('totals.estimated_nanos') }} as estimated_cost,
    totals.job_count,
    totals.unpriced_job_count,
    totals.slot_ms,
    totals.billed_bytes,
    {{ slotbook.folder_name_of('totals.owner', slotbook.chargeback_by()) }} as owner_name,
    {{ slotbook.folder_name_of('totals.sub_owner', slotbook.chargeback_sub_by()) }} as sub_owner_name,
    {{ slotbook.from_nanos('totals.used_nanos') }} as used_cost,
    {{ slotbook.from_nanos('totals.cost_nanos - totals.used_nanos') }} as unused_cost
from totals
