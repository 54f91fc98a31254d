with

jobs as (
    select
        region,
        project_id,
        job_id,
        parent_job_id,
        {{ slotbook.billing_date('last_observed_time') }} as billing_date,
        total_services_sku_slot_ms,
        filter(external_service_costs, {{ slotbook.each('item') }} item.billing_method = 'SERVICES_SKU') as apart,
        filter(
            external_service_costs, {{ slotbook.each('item') }} coalesce(item.billing_method, '') != 'SERVICES_SKU'
        ) as included
    from {{ ref('int_jobs') }}
    where total_services_sku_slot_ms > 0 or array_size(external_service_costs) > 0
),

-- A script's figures include its children's, so it counts only where no child has any.
own as (
    select
        *,
        transform(apart, {{ slotbook.each('item') }} item.slot_ms) as apart_slot_ms,
        transform(included, {{ slotbook.each('item') }} item.slot_ms) as included_slot_ms,
        transform(included, {{ slotbook.each('item') }} item.bytes_billed) as included_bytes
    from jobs
    qualify parent_job_id is not null
        or count(*) over (partition by region, project_id, coalesce(parent_job_id, job_id)) = 1
)

select
    region,
    billing_date,
    true as is_billed_apart,
    greatest(total_services_sku_slot_ms, {{ slotbook.array_sum('apart_slot_ms') }}) as slot_ms,
    cast(null as bigint) as billed_bytes
from own
where total_services_sku_slot_ms > 0 or array_size(apart) > 0
union all
select
    region,
    billing_date,
    false as is_billed_apart,
    {{ slotbook.array_sum('included_slot_ms') }} as slot_ms,
    {{ slotbook.array_sum('included_bytes') }} as billed_bytes
from own
where array_size(included) > 0
