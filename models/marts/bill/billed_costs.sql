with

standing_files as (
    select distinct
        batch,
        file,
        billing_account_id,
        invoice_month,
        invoice_number,
        currency
    from {{ ref('int_bill_days') }}
    where is_standing
),

counted as (
    select
        records.*,
        coalesce(copies.copy_number, 1) as copy_number
    from {{ ref('int_bill_records') }} as records
    inner join standing_files
        on
            records.batch = standing_files.batch
            and records.file = standing_files.file
            and records.invoice_month = standing_files.invoice_month
            and records.currency = standing_files.currency
            and records.billing_account_id is not distinct from standing_files.billing_account_id
            and records.invoice_number is not distinct from standing_files.invoice_number
    left join {{ ref('int_bill_copies') }} as copies
        on records.batch = copies.batch and records.file = copies.file and records.position = copies.position
    where records.problem is null and copies.is_repeat is not true
)

select
    counted.fingerprint || '-' || cast(counted.copy_number as string) as row_key,
    counted.billing_account_id,
    counted.invoice_month,
    counted.source,
    counted.billing_date,
    counted.usage_start_time,
    counted.export_time,
    counted.region,
    counted.project_id,
    coalesce(counted.job_id, case when skus.category = 'on_demand' then counted.bare_resource_name end) as job_id,
    coalesce(counted.dataset_id, case when skus.category = 'storage' then counted.bare_resource_name end) as dataset_id,
    counted.labels,
    counted.service,
    counted.sku_id,
    counted.sku,
    counted.cost_type,
    counted.is_correction,
    skus.category,
    skus.edition,
    skus.price_sku,
    skus.is_commitment,
    case when skus.category = 'on_demand' then counted.usage_bytes end as billed_bytes,
    case when skus.category = 'slots' or skus.edition is not null then counted.usage_ms end as slot_ms,
    counted.usage_amount,
    counted.usage_unit,
    counted.currency,
    counted.conversion_rate,
    cast(counted.list_cost as decimal(38, 9)) as list_cost,
    cast(counted.gross_cost as decimal(38, 9)) as gross_cost,
    cast(counted.credits as decimal(38, 9)) as credits,
    cast(counted.gross_cost + counted.credits as decimal(38, 9)) as cost,
    counted.project_number,
    counted.invoice_number,
    counted.last_billing_date
from counted
inner join {{ ref('int_bill_skus') }} as skus on counted.sku_key = skus.sku_key
