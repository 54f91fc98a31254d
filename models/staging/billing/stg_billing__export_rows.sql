{%- set fields = {
    'billing_account_id': 'string', 'invoice': {'month': 'string'}, 'cost_type': 'string',
    'service': {'id': 'string', 'description': 'string'}, 'sku': {'id': 'string', 'description': 'string'},
    'usage_start_time': 'string', 'export_time': 'string', 'project': {'id': 'string', 'number': 'string'},
    'labels': 'string', 'location': {'location': 'string', 'region': 'string'},
    'resource': {'name': 'string', 'global_name': 'string'},
    'usage': {'amount': 'string', 'unit': 'string', 'amount_in_pricing_units': 'string', 'pricing_unit': 'string'},
    'cost': 'string', 'cost_at_list': 'string', 'credits': 'string', 'currency': 'string',
    'currency_conversion_rate': 'string', 'adjustment_info': {'id': 'string', 'type': 'string', 'mode': 'string'},
} -%}

with

split as (
    select
        batch,
        file,
        position,
        shard_set,
        columns,
        has_resource_column,
        {{ slotbook.parse_json('record', fields) }} as texts
    from {{ slotbook.archived_bill() }} as archived
),

typed as (
    select
        *,
        {{ slotbook.bill_month('texts.invoice.month') }} as invoice_month,
        {{ slotbook.parse_timestamp('texts.usage_start_time') }} as usage_start_time,
        {{ slotbook.parse_timestamp('texts.export_time') }} as export_time,
        {{ slotbook.bill_text('coalesce(texts.service.description, texts.service.id)') }} as service,
        {{ slotbook.parse_json('texts.labels', [{'key': 'string', 'value': 'string'}]) }} as given_labels,
        {{ slotbook.bill_number('texts.usage.amount') }} as metered_amount,
        {{ slotbook.bill_number('texts.usage.amount_in_pricing_units') }} as priced_amount,
        {{ slotbook.bill_currency('texts.currency') }} as currency,
        {{ slotbook.bill_number('texts.currency_conversion_rate') }} as conversion_rate,
        {{ slotbook.bill_money(slotbook.shortest_float('texts.cost_at_list')) }} as list_cost,
        {{ slotbook.bill_money(slotbook.shortest_float('texts.cost')) }} as gross_cost,
        transform(
            {{ slotbook.parse_json('texts.credits', [{'amount': 'string'}]) }},
            {{ slotbook.each('credit') }} {{ slotbook.bill_money(slotbook.shortest_float('credit.amount')) }}
        ) as credit_amounts
    from split
)

select
    batch,
    file,
    position,
    case when has_resource_column then 'detailed' else 'standard' end as source,
    shard_set,
    concat_ws(
        ',',
        {%- for name in ['billing_account_id', 'export_time', 'project', 'location', 'labels', 'usage', 'credits'] %}
            case when array_contains(columns, '{{ name }}') then '{{ name }}' end{{ ',' if not loop.last }}
        {%- endfor %}
    ) as column_set,
    {{ slotbook.bill_text('texts.billing_account_id') }} as billing_account_id,
    cast(null as string) as invoice_number,
    invoice_month,
    {{ slotbook.billing_date('usage_start_time') }} as billing_date,
    {{ slotbook.billing_date('usage_start_time') }} as last_billing_date,
    usage_start_time,
    export_time,
    coalesce(
        {{ slotbook.bill_text('texts.location.region') }}, {{ slotbook.bill_text('texts.location.location') }}
    ) as location,
    {{ slotbook.bill_text('texts.project.id') }} as project_id,
    {{ slotbook.parse_integer('texts.project.number') }} as project_number,
    nullif(texts.resource.name, '') as resource_name,
    {{ slotbook.bill_text('texts.resource.global_name') }} as resource_path,
    array_sort(transform(
        filter(
            coalesce(given_labels, {{ slotbook.missing_value([{'key': 'string', 'value': 'string'}]) }}),
            {{ slotbook.each('label') }} label.key != ''
        ),
        {{ slotbook.each('label') }}
        {{ slotbook.struct_of({'key': 'label.key', 'value': "coalesce(label.value, '')"}) }}
    )) as labels,
    service,
    {{ slotbook.bill_text('texts.sku.id') }} as sku_id,
    {{ slotbook.bill_text('texts.sku.description') }} as sku,
    {{ slotbook.bill_text('texts.cost_type') }} as cost_type,
    coalesce(
        {{ slotbook.bill_text('texts.adjustment_info.id') }},
        {{ slotbook.bill_text('texts.adjustment_info.type') }},
        {{ slotbook.bill_text('texts.adjustment_info.mode') }}
    ) as correction,
    metered_amount,
    {{ slotbook.bill_text('texts.usage.unit') }} as metered_unit,
    priced_amount,
    {{ slotbook.bill_text('texts.usage.pricing_unit') }} as priced_unit,
    currency,
    conversion_rate,
    list_cost,
    gross_cost,
    {{ slotbook.money_sum('credit_amounts') }} as credits,
    case
        {{ slotbook.unreadable('cost', 'texts.cost', 'gross_cost', 'an amount of money', is_required=true) }}
        {{ slotbook.unreadable('credits', 'texts.credits', 'credit_amounts', 'a JSON array') }}
        when array_size(filter(credit_amounts, {{ slotbook.each('amount') }} amount is null)) > 0
            then 'a credit has no amount of money: ' || left(texts.credits, 120)
        {{ slotbook.unreadable('currency', 'texts.currency', 'currency', 'a code such as USD', is_required=true) }}
        {{ slotbook.unreadable(
            'invoice.month', 'texts.invoice.month', 'invoice_month', 'a month such as 202506', is_required=true
        ) }}
        when service is null then 'the row of the bill does not say its service'
        {{ slotbook.wrong_type('usage_start_time', 'texts.usage_start_time', 'usage_start_time', 'timestamp') }}
        {{ slotbook.wrong_type('export_time', 'texts.export_time', 'export_time', 'timestamp') }}
        when usage_start_time is null then 'the row of the bill has no usage_start_time'
        when least(usage_start_time, export_time) < timestamp '2010-01-01'
            or greatest(usage_start_time, export_time) >= timestamp '2200-01-01'
            then 'usage_start_time or export_time is outside the years 2010 to 2199'
        {{ slotbook.unreadable('labels', 'texts.labels', 'given_labels', 'a JSON array') }}
        {{ slotbook.unreadable('cost_at_list', 'texts.cost_at_list', 'list_cost', 'an amount of money') }}
        {{ slotbook.unreadable(
            'currency_conversion_rate', 'texts.currency_conversion_rate', 'conversion_rate', 'a number'
        ) }}
        {{ slotbook.unreadable('usage.amount', 'texts.usage.amount', 'metered_amount', 'a number') }}
        {{ slotbook.unreadable(
            'usage.amount_in_pricing_units', 'texts.usage.amount_in_pricing_units', 'priced_amount', 'a number'
        ) }}
    end as problem
from typed
