with

parts as (
    select
        items.invoice_month,
        items.currency,
        items.line,
        case
            when items.cause in ('credit', 'other_charge') then replace(items.category, '_', ' ')
            else coalesce(causes.wording, items.cause)
        end as wording,
        {{ slotbook.invoice_total('items.amount') }} as amount,
        count(items.job_id) as job_count
    from {{ ref('reconciliation_items') }} as items
    left join {{ ref('reconciliation_causes') }} as causes on items.cause = causes.cause
    group by all
),

worded as (
    select
        *,
        wording
        || case
            when line in ('estimate', 'price', 'rounding', 'credits') or job_count = 0 then ''
            when job_count = 1 then ' (1 job)'
            else ' (' || cast(job_count as string) || ' jobs)'
        end
        || case
            when count(*) over (partition by invoice_month, currency, line) = 1 then ''
            else ': ' || {{ slotbook.money_in_words('amount') }}
        end as text
    from parts
),

totals as (
    select
        invoice_month,
        currency,
        line,
        {{ slotbook.invoice_total('amount') }} as amount,
        {{ slotbook.concat_in_order('text', 'abs(amount) desc, text', '; ') }} as detail
    from worded
    group by invoice_month, currency, line
    union all
    -- Taken from the bill itself, so that a mistake above shows as lines that do not add up.
    select
        invoice_month,
        currency,
        'invoice' as line,
        {{ slotbook.invoice_total('cost') }} as amount,
        'BigQuery charges, net of credits' as detail
    from {{ ref('billed_costs') }}
    group by invoice_month, currency
),

lines as (
    select
        line,
        min(line_number) as line_number,
        bool_or(is_always_shown) as is_always_shown,
        bool_or(is_open) as is_open
    from {{ ref('reconciliation_causes') }}
    group by line
)

select
    currencies.invoice_month,
    lines.line_number,
    lines.line,
    cast(coalesce(totals.amount, 0) as decimal(38, 9)) as amount,
    currencies.currency,
    coalesce(totals.detail, 'none') || case
        when lines.line != 'estimate' or currencies.currency = 'USD' then ''
        else '; at ' || cast(cast(currencies.conversion_rate as decimal(18, 6)) as string) || ' to the US dollar'
    end as detail,
    currencies.conversion_rate,
    lines.is_open
from {{ ref('int_invoice_currencies') }} as currencies
cross join lines
left join totals
    on currencies.invoice_month = totals.invoice_month and currencies.currency = totals.currency
        and lines.line = totals.line
-- With no rate, an estimate in dollars cannot be set against this currency.
where currencies.conversion_rate is not null and (lines.is_always_shown or totals.line is not null)
