-- int_invoice_charges says whom the bill itself names, and int_invoice_shares shares the rest by slotbook's own costs.
with

totals as (
    select
        invoice_month,
        owner,
        sub_owner,
        currency,
        {{ slotbook.invoice_total('cost') }} as cost,
        {{ slotbook.invoice_total('cost', "category = 'on_demand'") }} as on_demand_cost,
        {{ slotbook.invoice_total('cost', "category = 'slots'") }} as slots_cost,
        {{ slotbook.invoice_total('cost', "category = 'storage'") }} as storage_cost,
        {{ slotbook.invoice_total('cost', "category not in ('on_demand', 'slots', 'storage')") }} as other_cost,
        {{ slotbook.invoice_total('credits') }} as credits,
        {{ slotbook.invoice_total(slotbook.scaled('cost', 'unused_fraction')) }} as unused_cost,
        {{ slotbook.invoice_total('cost', 'is_shared') }} as shared_cost,
        {{ slotbook.invoice_total('cost', 'is_unmatched') }} as unmatched_cost
    from {{ ref('int_invoice_shares') }}
    group by invoice_month, owner, sub_owner, currency
),

-- Rounded one by one, the rows would miss the invoice by cents. So those nearest to the next cent get the odd ones.
in_cents as (
    select
        *,
        {{ slotbook.invoice_amount('floor(cost * 100) * 0.01') }} as cut_cost
    from totals
),

odd_cents as (
    select
        *,
        round({{ slotbook.invoice_total('cost', window='invoice') }}, 2)
        - {{ slotbook.invoice_total('cut_cost', window='invoice') }}
        >= 0.01 * row_number() over (
            partition by invoice_month, currency order by cost - cut_cost desc, owner asc, sub_owner asc
        ) as has_odd_cent
    from in_cents
    window invoice as (partition by invoice_month, currency)
)

select
    totals.{{ slotbook.all_columns_except(['cut_cost', 'has_odd_cent']) }},
    {{ slotbook.percent_of('cost', 'sum(cost) over (partition by invoice_month, currency)') }} as percent,
    {{ slotbook.folder_name_of('totals.owner', slotbook.chargeback_by()) }} as owner_name,
    {{ slotbook.folder_name_of('totals.sub_owner', slotbook.chargeback_sub_by()) }} as sub_owner_name,
    cast(cut_cost + case when has_odd_cent then 0.01 else 0 end as decimal(28, 2)) as rounded_cost
from odd_cents as totals
