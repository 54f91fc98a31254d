{{ config(materialized='ephemeral') }}

{#- Rows reach the export up to a day and a half late. -#}
{% set open_hours = 48 %}

with

days as (
    select
        *,
        {{ slotbook.first_day_of_invoice('invoice_month') }} as month_start
    from {{ ref('int_bill_days') }}
    where readable_row_count > 0
),

-- Late usage and corrections are on this invoice, but are no sign that its days are covered.
standing_days as (
    select
        *,
        last_billing_date >= month_start and billing_date <= last_day(month_start) as is_inside
    from days
    where is_standing
),

months as (
    select
        concat_ws(' ', invoice_month, currency, billing_account_id) as month_key,
        invoice_month,
        billing_account_id,
        currency,
        month_start,
        source,
        min(greatest(billing_date, month_start)) filter (where is_inside) as first_day,
        max(least(last_billing_date, last_day(month_start))) filter (where is_inside) as last_day,
        cast(sum(row_count) as bigint) as row_count,
        cast(sum(gross_cost) as decimal(28, 9)) as gross_cost,
        cast(sum(credits) as decimal(28, 9)) as credits,
        cast(sum(cost) as decimal(28, 9)) as cost,
        count(distinct invoice_number) as invoice_count,
        cast(sum(shard_repeat_count) as bigint) as shard_repeat_count
    from standing_days
    group by invoice_month, billing_account_id, currency, month_start, source
),

-- An export is only appended to, so its newest row dates it. A much later one says nothing of how this month ended.
horizons as (
    select
        months.month_key,
        max(days.exported_until) as exported_until
    from months
    inner join days
        on
            months.source = days.source
            and months.billing_account_id is not distinct from days.billing_account_id
            and days.month_start in (months.month_start, last_day(months.month_start) + 1)
    group by months.month_key
),

dated as (
    select
        months.*,
        horizons.exported_until,
        {{ slotbook.billing_date("horizons.exported_until - interval '%d' hour" % open_hours) }} as first_open_day
    from months
    inner join horizons on months.month_key = horizons.month_key
),

coverage as (
    select
        dated.month_key,
        count(distinct standing_days.billing_date) as settled_day_count
    from dated
    inner join standing_days
        on
            dated.invoice_month = standing_days.invoice_month
            and dated.currency = standing_days.currency
            and dated.billing_account_id is not distinct from standing_days.billing_account_id
    where standing_days.is_inside and standing_days.billing_date < dated.first_open_day
    group by dated.month_key
)

select
    dated.*,
    case
        when dated.first_open_day <= last_day(dated.month_start) then greatest(dated.first_open_day, dated.month_start)
    end as provisional_from,
    case
        when dated.first_open_day > last_day(dated.month_start) then day(last_day(dated.month_start))
        when dated.first_open_day > dated.month_start then day(dated.first_open_day) - 1
        else 0
    end - coalesce(coverage.settled_day_count, 0) as empty_day_count
from dated
left join coverage on dated.month_key = coverage.month_key
