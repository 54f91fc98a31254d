with stored as (
    select * from {{ ref('int_metered_storage') }}
    union all
    select * from {{ ref('int_estimated_storage') }}
),

calendar as (
    select * from {{ ref('int_storage_calendar') }}
),

daily_prices as (
    select
        calendar.billing_date,
        prices.region,
        case when prices.sku like '%logical%' then 'logical' else 'physical' end as billing_model,
        cast(max(prices.price) filter (where prices.sku like 'active%') as double) as active_price,
        cast(max(prices.price) filter (where prices.sku like 'long_term%') as double) as long_term_price
    from {{ ref('prices') }} as prices
    inner join calendar on prices.valid_from <= calendar.billing_date and prices.valid_to > calendar.billing_date
    where prices.unit = 'GiB-month'
    group by all
),

-- A GiB-month is a GiB kept for that calendar month, however long it is.
in_gib_months as (
    select
        stored.*,
        case when stored.unpriced_reason is null then stored.active_mib_seconds / 1024 / calendar.month_seconds end
            as active_gib_months,
        case when stored.unpriced_reason is null then stored.long_term_mib_seconds / 1024 / calendar.month_seconds end
            as long_term_gib_months
    from stored
    inner join calendar on stored.billing_date = calendar.billing_date
),

priced as (
    select
        *,
        {{ slotbook.storage_dollars('active_gib_months', 'active_price') }}
        + {{ slotbook.storage_dollars('long_term_gib_months', 'long_term_price') }} as dollars
    from in_gib_months
    left join daily_prices using (billing_date, region, billing_model)
)

select
    billing_date,
    region,
    project_id,
    table_schema as dataset_id,
    table_name as table_id,
    {{ slotbook.from_nanos(slotbook.to_nanos('dollars')) }} as cost,
    estimate_reason is not null as is_estimated,
    billing_model,
    active_gib_months,
    long_term_gib_months,
    estimate_reason,
    coalesce(unpriced_reason, case when dollars is null then 'no_price' end) as unpriced_reason,
    snapshot_time
from priced
