{{ config(materialized=slotbook.answer_materialization()) }}

-- The bill's rows, each with the loaded job that it names.
with

bill as (
    select
        *,
        coalesce(billing_date, {{ slotbook.first_day_of_invoice('invoice_month') }}) as usage_date
    from {{ ref('billed_costs') }}
    where gross_cost != 0 or credits != 0 or billed_bytes != 0 or category = 'slots'
),

-- A job's id is unique only within its region, which a trimmed export may lack.
found_regions as (
    select
        jobs.project_id,
        jobs.job_id,
        min(jobs.region) as region
    from {{ ref('int_jobs') }} as jobs
    inner join bill on jobs.project_id = bill.project_id and jobs.job_id = bill.job_id
    where bill.region is null
    group by jobs.project_id, jobs.job_id
),

located as (
    select
        bill.{{ slotbook.all_columns_except(['region']) }},
        coalesce(bill.region, found_regions.region) as region
    from bill
    left join found_regions on bill.project_id = found_regions.project_id and bill.job_id = found_regions.job_id
)

select
    located.invoice_month,
    located.currency,
    located.source,
    located.usage_date,
    greatest(1 + div({{ slotbook.millis_between(
        'cast(located.usage_date as timestamp)', 'cast(located.last_billing_date as timestamp)'
    ) }}, 86400000), 1) as day_count,
    -- A cost table's row is a whole month, and may begin with late usage of the one before.
    case
        when located.source = 'cost_table' then located.invoice_month
        else {{ slotbook.invoice_month_of('coalesce(jobs.billing_date, located.usage_date)') }}
    end as usage_month,
    located.usage_start_time,
    located.region,
    located.project_id,
    located.job_id,
    located.dataset_id,
    located.sku,
    located.category,
    located.edition,
    located.price_sku,
    located.region || '/' || nullif(regexp_extract(located.price_sku, 'logical|physical', 0), '') as storage_kind,
    located.is_commitment,
    located.is_correction,
    -- Tax and goodwill can carry the SKU of compute, and have no usage to compare with ours.
    case
        when located.cost_type in ('tax', 'rounding_error') then located.cost_type
        when (located.cost_type != 'regular' or located.is_correction)
            and coalesce(located.billed_bytes, located.slot_ms, 0) = 0 and located.category != 'storage'
            then 'adjustment'
        else located.category
    end as charge_kind,
    located.billed_bytes,
    located.slot_ms,
    {{ slotbook.invoice_amount('located.list_cost') }} as list_cost,
    {{ slotbook.invoice_amount('located.gross_cost') }} as gross_cost,
    {{ slotbook.invoice_amount('located.credits') }} as credits,
    coalesce(jobs.labels, located.labels) as labels,
    jobs.job_key,
    jobs.billing_date as job_billing_date,
    jobs.billed_bytes as job_bytes,
    jobs.statement_type,
    jobs.user_email,
    jobs.reservation_id,
    jobs.dbt_model,
    jobs.job_key is null and coalesce(left(located.job_id, 11) = 'script_job_', false) as is_unloaded_statement
from located
left join {{ ref('int_job_work') }} as jobs
    on located.region = jobs.region and located.project_id = jobs.project_id and located.job_id = jobs.job_id
