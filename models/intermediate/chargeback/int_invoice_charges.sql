{{ config(materialized=slotbook.answer_materialization()) }}

-- The invoice by owner, as far as its own rows tell. Rows with a pool are shared further in int_invoice_shares.
with

-- A cost table's row is spread evenly over its days, since an owner can change within them.
days as (
    select
        *,
        explode({{ slotbook.series(1, 'day_count') }}) as day_number
    from {{ ref('int_invoice_rows') }}
    where gross_cost != 0 or credits != 0 or billed_bytes != 0 or slot_ms != 0
),

daily as (
    select
        {{ slotbook.all_columns_except(['gross_cost', 'credits']) }},
        coalesce(job_billing_date, usage_date) + cast(day_number - 1 as int) as billing_date,
        {{ slotbook.even_share('gross_cost', 'day_number', 'day_count') }} as gross_cost,
        {{ slotbook.even_share('credits', 'day_number', 'day_count') }} as credits
    from days
),

storage_kinds as (
    select distinct
        usage_month,
        project_id,
        storage_kind
    from {{ ref('int_dataset_shares') }}
),

charges as (
    select
        bill.invoice_month,
        bill.currency,
        bill.usage_month,
        bill.billing_date,
        bill.region,
        bill.project_id,
        bill.category,
        bill.edition,
        bill.labels,
        bill.user_email,
        bill.reservation_id,
        bill.dbt_model,
        coalesce(bill.dataset_id, datasets.dataset_id) as dataset_id,
        coalesce(placed.folder_numbers, projects.folder_numbers) as folder_numbers,
        case
            when bill.job_key is not null then null
            when bill.category = 'slots' then 'slots'
            -- The bill names a script's statements. Where only the script was loaded, it stands for them.
            when bill.is_unloaded_statement and bill.category = 'on_demand' then 'scripts'
            when bill.job_id is null and bill.category in ('on_demand', 'spark') then bill.category
        end as pool,
        bill.job_id is not null and bill.job_key is null as is_unloaded_job,
        datasets.dataset_id is not null as is_shared,
        bill.billed_bytes,
        {{ slotbook.exact_share('bill.gross_cost') }} as gross_cost,
        {{ slotbook.exact_share('bill.credits') }} as credits
    from daily as bill
    left join storage_kinds as kinds
        on bill.usage_month = kinds.usage_month and bill.project_id = kinds.project_id
            and bill.storage_kind = kinds.storage_kind
    left join {{ ref('int_dataset_shares') }} as datasets
        on bill.usage_month = datasets.usage_month and bill.project_id = datasets.project_id
            and coalesce(kinds.storage_kind, 'any') = datasets.storage_kind
            and bill.category = 'storage' and bill.dataset_id is null
    left join {{ ref('int_placed_jobs') }} as placed on bill.job_key = placed.job_key
    left join {{ ref('int_project_periods') }} as projects
        on bill.project_id = projects.project_id
            -- About noon of the billing day.
            and cast(bill.billing_date as timestamp) + interval '20' hour >= projects.valid_from
            and cast(bill.billing_date as timestamp) + interval '20' hour < projects.valid_to
),

grouped as (
    select
        invoice_month,
        currency,
        usage_month,
        billing_date,
        region,
        project_id,
        category,
        edition,
        pool,
        is_unloaded_job,
        is_shared,
        {{ slotbook.chosen_dimensions() }},
        cast(coalesce(sum(billed_bytes), 0) as bigint) as billed_bytes,
        {{ slotbook.invoice_total('gross_cost') }} as gross_cost,
        {{ slotbook.invoice_total('credits') }} as credits
    from charges
    cross join {{ slotbook.fields_in_use() }}
    group by all
)

select
    {{ slotbook.all_columns_except(['by_value', 'sub_by_value', 'traits', 'team']) }},
    {{ slotbook.chosen_owners() }}
from {{ slotbook.with_team('grouped') }} as owned
