-- From slotbook's estimate to the bill, for each job, day or charge. Compute goes in these steps:
--   estimate + usage (by its cause, else unexplained) + commitment fee - free tier + price = the bill before credits
with

compute as (
    select * from {{ ref('int_on_demand_causes') }}
    union all
    select * from {{ ref('int_slot_causes') }}
),

priced as (
    select
        *,
        {{ slotbook.invoice_amount('gross_cost - (estimate + usage_gap + commitment_fee - free_cost)') }} as price_gap
    from compute
),

steps as (
    select
        *,
        explode({{ slotbook.array_of(["'estimate'", "'usage'", "'unexplained'", "'fee'", "'free'", "'price'"]) }})
            as step
    from priced
),

compute_items as (
    select
        invoice_month,
        currency,
        case step
            when 'estimate' then category
            when 'usage' then cause
            when 'unexplained' then case when usage_gap > 0 then 'more_' else 'less_' end || category || '_billed'
            when 'fee' then 'flat_monthly_fee'
            when 'free' then 'free_bytes'
            when 'price'
                then case when abs(price_gap) <= price_tolerance then 'cut_decimals' else category || '_price' end
        end as cause,
        category,
        region,
        case when category = 'on_demand' or step = 'usage' then project_id end as project_id,
        job_id,
        cast(null as string) as dataset_id,
        cast(null as string) as sku,
        billing_date,
        case step
            when 'estimate' then estimate
            when 'usage' then explained_gap
            when 'unexplained' then usage_gap - explained_gap
            when 'fee' then commitment_fee
            when 'free' then -free_cost
            when 'price' then price_gap
        end as amount
    from steps
),

other_items as (
    select
        bill.invoice_month,
        bill.currency,
        case
            when part.is_credit then 'credit'
            when bill.charge_kind in ('storage', 'tax', 'rounding_error', 'adjustment') then bill.charge_kind
            else 'other_charge'
        end as cause,
        bill.category,
        bill.region,
        bill.project_id,
        bill.job_id,
        bill.dataset_id,
        bill.sku,
        case when bill.source != 'cost_table' then bill.usage_date end as billing_date,
        {{ slotbook.invoice_total('case when part.is_credit then bill.credits else bill.gross_cost end') }} as amount
    from {{ ref('int_invoice_rows') }} as bill
    cross join (values (true), (false)) as part (is_credit)
    where case
            when part.is_credit then bill.credits != 0
            else bill.charge_kind not in ('on_demand', 'slots', 'spark')
        end
    group by all
),

items as (
    select * from compute_items
    union all
    select * from other_items
)

select
    items.invoice_month,
    items.currency,
    coalesce(causes.line, 'unexplained') as line,
    items.cause,
    items.category,
    items.region,
    items.project_id,
    items.job_id,
    items.dataset_id,
    items.sku,
    items.billing_date,
    cast(items.amount as decimal(38, 9)) as amount
from items
left join {{ ref('reconciliation_causes') }} as causes on items.cause = causes.cause
where items.amount != 0
