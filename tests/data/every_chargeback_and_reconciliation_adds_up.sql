with

amounts as (
    select
        'chargeback' as subject,
        'USD' as currency,
        '' as invoice_month,
        cost as amount
    from {{ ref('chargeback') }}
    union all
    select
        'chargeback' as subject,
        'USD' as currency,
        '' as invoice_month,
        -cost as amount
    from {{ ref('daily_costs') }}
    where {{ slotbook.is_in_period('billing_date') }}
    union all
    select
        'invoice_chargeback' as subject,
        currency,
        invoice_month,
        cost as amount
    from {{ ref('invoice_chargeback') }}
    union all
    select
        'invoice_chargeback' as subject,
        currency,
        invoice_month,
        -cost as amount
    from {{ ref('billed_costs') }}
    union all
    select
        'reconciliation' as subject,
        currency,
        invoice_month,
        case when line = 'invoice' then -amount else amount end as amount
    from {{ ref('reconciliation') }}
)

select
    subject,
    invoice_month,
    currency,
    sum(amount) as difference
from amounts
group by subject, invoice_month, currency
having sum(amount) != 0
