{{ config(materialized=slotbook.answer_materialization()) }}

{%- set zone = slotbook.text_literal(slotbook.billing_time_zone()) %}

with snapshots as (
    select
        {{ slotbook.billing_date('min(seen_at)') }} as first_day,
        {{ slotbook.billing_date('max(seen_at)') }} as last_day
    from {{ ref('int_storage_sightings') }}
    where view_name = 'TABLE_STORAGE'
),

-- A snapshot holds for ever, but costs are wanted only for the months that the store has some record of.
spans as (
    select
        first_day,
        last_day
    from snapshots
    union all
    select
        {{ slotbook.billing_date('min(first_creation_time)') }} as first_day,
        {{ slotbook.billing_date('max(last_creation_time)') }} as last_day
    from {{ ref('int_project_regions') }}
    union all
    select
        min(usage_date) as first_day,
        max(usage_date) as last_day
    from {{ ref('int_dataset_usage_days') }}
    union all
    select
        try_cast(invoice_month || '-01' as date) as first_day,
        try_cast(invoice_month || '-01' as date) as last_day
    from {{ ref('billed_months') }}
),

month_numbers as (
    select
        explode({{ slotbook.series(
            'year(first_day) * 12 + month(first_day) - 1', 'year(last_day) * 12 + month(last_day) - 1'
        ) }}) as month_number
    from spans
    where first_day is not null
),

months as (
    select distinct make_date(cast(div(month_number, 12) as int), cast(month_number % 12 + 1 as int), 1) as month_start
    from month_numbers
),

days as (
    select
        month_start,
        month_start + cast(days_in as int) as billing_date
    from (
        select
            month_start,
            explode({{ slotbook.series(0, 'day(last_day(month_start)) - 1') }}) as days_in
        from months
    ) as numbered
),

-- A day on which the clocks change has 23 or 25 hours, and its month an hour less or more.
timed as (
    select
        *,
        {{ slotbook.local_to_utc('cast(billing_date as timestamp)', zone) }} as day_start,
        {{ slotbook.local_to_utc('cast(billing_date + 1 as timestamp)', zone) }} as day_end
    from days
),

measured as (
    select
        *,
        div(unix_millis(day_end) - unix_millis(day_start), 1000) as day_seconds
    from timed
)

select
    measured.billing_date,
    measured.day_start + interval '12' hour as midday,
    measured.day_end,
    measured.day_seconds,
    cast(sum(measured.day_seconds) over (partition by measured.month_start) as bigint) as month_seconds,
    measured.billing_date <= greatest({{ slotbook.billing_date(slotbook.clock()) }}, snapshots.last_day) as has_begun
from measured
cross join snapshots
