{%- set names = [
    'billing_account_id', 'invoice_number', 'invoice_month', 'currency', 'currency_exchange_rate', 'project_id',
    'project_number', 'service_id', 'service_description', 'sku_id', 'sku_description', 'label', 'cost_type',
    'credit_type', 'credit_name', 'credit_id', 'usage_start_date', 'usage_end_date', 'usage_amount', 'usage_unit',
    'list_cost', 'unrounded_cost', 'cost',
] -%}

with

split as (
    select
        batch,
        file,
        position,
        {{ slotbook.parse_json('record', {}.fromkeys(names, 'string')) }} as cells
    from {{ slotbook.archived('cost_tables') }} as archived
),

texts as (
    select
        {%- for name in names %}
            {{ slotbook.bill_text('cells.' ~ name) }} as {{ name }},
        {%- endfor %}
        batch,
        file,
        position
    from split
),

typed as (
    select
        *,
        {{ slotbook.bill_month('invoice_month') }} as known_month,
        {{ slotbook.bill_currency('currency') }} as known_currency,
        {{ slotbook.bill_number('currency_exchange_rate') }} as conversion_rate,
        {{ slotbook.bill_day('usage_start_date') }} as start_date,
        {{ slotbook.bill_day('usage_end_date') }} as end_date,
        {{ slotbook.bill_number('usage_amount') }} as priced_amount,
        {{ slotbook.bill_money('list_cost') }} as list_amount,
        {{ slotbook.bill_money('coalesce(unrounded_cost, cost)') }} as amount,
        -- A credit is a row of its own, which may repeat the usage of the row that it lowers.
        coalesce(credit_type, credit_name, credit_id) is not null as is_credit
    from texts
)

select
    batch,
    file,
    position,
    'cost_table' as source,
    cast(null as string) as shard_set,
    cast(null as string) as column_set,
    billing_account_id,
    invoice_number,
    known_month as invoice_month,
    coalesce(start_date, {{ slotbook.first_day_of_invoice('known_month') }}) as billing_date,
    coalesce(end_date, last_day(coalesce(start_date, {{ slotbook.first_day_of_invoice('known_month') }})))
        as last_billing_date,
    cast(null as timestamp) as usage_start_time,
    cast(null as timestamp) as export_time,
    cast(null as string) as location,
    project_id,
    {{ slotbook.parse_integer('project_number') }} as project_number,
    cast(null as string) as resource_name,
    cast(null as string) as resource_path,
    case
        when contains(label, ':')
            then {{ slotbook.array_of([slotbook.struct_of({
                'key': "trim(split_part(label, ':', 1))", 'value': "trim(regexp_extract(label, ':(.*)$', 1))",
            })]) }}
        else {{ slotbook.missing_value([{'key': 'string', 'value': 'string'}]) }}
    end as labels,
    coalesce(service_description, service_id) as service,
    sku_id,
    sku_description as sku,
    cost_type,
    cast(null as string) as correction,
    cast(null as double) as metered_amount,
    cast(null as string) as metered_unit,
    case when not is_credit then priced_amount end as priced_amount,
    case when not is_credit then usage_unit end as priced_unit,
    known_currency as currency,
    conversion_rate,
    case when not is_credit then list_amount end as list_cost,
    cast(case when is_credit then 0 else amount end as decimal(28, 9)) as gross_cost,
    cast(case when is_credit then amount else 0 end as decimal(28, 9)) as credits,
    case
        {{ slotbook.unreadable(
            'cost', 'coalesce(unrounded_cost, cost)', 'amount', 'an amount of money', is_required=true
        ) }}
        {{ slotbook.unreadable('currency', 'currency', 'known_currency', 'a code such as USD', is_required=true) }}
        {{ slotbook.unreadable(
            'invoice month', 'invoice_month', 'known_month', 'a month such as 2025-06', is_required=true
        ) }}
        when coalesce(service_description, service_id) is null then 'the row of the bill does not say its service'
        {{ slotbook.unreadable('the usage start date', 'usage_start_date', 'start_date', 'a date such as 2025-06-01') }}
        {{ slotbook.unreadable('the usage end date', 'usage_end_date', 'end_date', 'a date such as 2025-06-30') }}
        {{ slotbook.unreadable('the usage amount', 'usage_amount', 'priced_amount', 'a number') }}
        {{ slotbook.unreadable('the list cost', 'list_cost', 'list_amount', 'an amount of money') }}
        {{ slotbook.unreadable('the exchange rate', 'currency_exchange_rate', 'conversion_rate', 'a number') }}
    end as problem
from typed
