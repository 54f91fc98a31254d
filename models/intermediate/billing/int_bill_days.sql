{{ config(materialized='table') }}

with

records as (
    select
        records.*,
        cast(records.gross_cost + records.credits as decimal(28, 9)) as cost,
        records.problem is null and copies.is_repeat is not true as is_counted,
        copies.is_in_two_shards
    from {{ ref('int_bill_records') }} as records
    left join {{ ref('int_bill_copies') }} as copies
        on records.batch = copies.batch and records.file = copies.file and records.position = copies.position
),

days as (
    select
        batch,
        file,
        source,
        billing_account_id,
        invoice_month,
        invoice_number,
        currency,
        billing_date,
        max(last_billing_date) as last_billing_date,
        max(coalesce(export_time, usage_start_time)) filter (where problem is null) as exported_until,
        count(*) filter (where problem is null) as readable_row_count,
        count(*) filter (where is_counted) as row_count,
        count(*) filter (where is_in_two_shards and cost != 0) as shard_repeat_count,
        count(*) filter (where is_counted and cost = round(cost, 2)) as rounded_row_count,
        max(column_set) as column_set,
        sum(case when is_counted then gross_cost else 0 end) as gross_cost,
        sum(case when is_counted then credits else 0 end) as credits,
        sum(case when is_counted then cost else 0 end) as cost
    from records
    group by batch, file, source, billing_account_id, invoice_month, invoice_number, currency, billing_date
),

-- The exports of a month add up, whatever their files. A cost table is all of one invoice.
accounts as (
    select distinct
        source,
        case source when 'detailed' then 3 when 'standard' then 2 else 1 end as detail,
        case when source = 'cost_table' then batch * 1000000000 + file else 0 end as load_order,
        billing_account_id,
        invoice_month,
        invoice_number,
        -- A spreadsheet drops leading zeros, and may round the number to 5.01235E+12.
        case when not contains(invoice_number, 'E+') then regexp_replace(invoice_number, '^0+', '') end as invoice_key,
        currency
    from days
    where readable_row_count > 0
),

-- What a file does not name, it may share with any other.
displaced as (
    select
        lesser.source,
        lesser.load_order,
        lesser.billing_account_id,
        lesser.invoice_month,
        lesser.invoice_number,
        lesser.currency,
        bool_or(better.detail = lesser.detail) as is_replaced
    from accounts as lesser
    inner join accounts as better
        on
            lesser.invoice_month = better.invoice_month
            and coalesce(lesser.billing_account_id = better.billing_account_id, lesser.currency = better.currency)
            and coalesce(lesser.invoice_key = better.invoice_key, true)
            and (
                lesser.detail < better.detail
                or (lesser.detail = better.detail and lesser.load_order < better.load_order)
            )
    group by all
)

select
    days.*,
    displaced.source is null as is_standing,
    coalesce(displaced.is_replaced, false) as is_replaced
from days
left join displaced
    on
        days.source = displaced.source
        and days.invoice_month = displaced.invoice_month
        and days.currency = displaced.currency
        and days.billing_account_id is not distinct from displaced.billing_account_id
        and days.invoice_number is not distinct from displaced.invoice_number
        and displaced.load_order in (0, days.batch * 1000000000 + days.file)
