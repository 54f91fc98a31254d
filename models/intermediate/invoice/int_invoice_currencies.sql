{{ config(materialized=slotbook.answer_materialization()) }}

with

rates as (
    select
        invoice_month,
        currency,
        conversion_rate,
        sum(abs(gross_cost)) as weight
    from {{ ref('billed_costs') }}
    group by invoice_month, currency, conversion_rate
),

-- Google fixes a rate for each month. Late usage and corrections keep that of their own, so the commonest stands.
currencies as (
    select * from rates
    qualify row_number() over (
            partition by invoice_month, currency
            order by conversion_rate is null asc, weight desc, conversion_rate asc
        ) = 1
),

months as (
    select
        invoice_month,
        currency,
        min(provisional_from) as provisional_from
    from {{ ref('billed_months') }}
    group by invoice_month, currency
)

select
    invoice_month,
    currency,
    currencies.conversion_rate,
    months.provisional_from,
    row_number() over (
        partition by invoice_month
        order by cast(currencies.weight as double) / nullif(currencies.conversion_rate, 0) desc nulls last, currency asc
    ) = 1 as is_main
from currencies
left join months using (invoice_month, currency)
