{{ config(materialized=slotbook.answer_materialization()) }}

-- Slots on both sides, in the invoice's currency: by region and day, and commitments by region and month.
with

currencies as (
    select * from {{ ref('int_invoice_currencies') }}
),

capacity as (
    select
        region,
        billing_date,
        {{ slotbook.invoice_total('cost') }} as cost,
        {{ slotbook.invoice_total('cost', "is_spark or estimate_reason = 'used_more_than_held'") }} as doubtful_cost,
        coalesce(bool_or(estimate_reason = 'held_slots_unknown'), false) as is_lower_bound,
        bool_or(is_spark) as has_spark,
        bool_or(missing_sku is not null) as is_unpriced
    from (select *, {{ slotbook.from_nanos('cost_nanos') }} as cost from {{ ref('int_ledger') }}) as charges
    where pricing_model = 'capacity'
    group by region, billing_date
),

-- Whose slots the store has records of, and for which hours.
recorded as (
    select
        region,
        array_agg(distinct admin_project_id) as admin_project_ids,
        array_agg(distinct upper(recorded_edition)) as editions
    from {{ ref('int_held_periods') }}
    group by region
),

held_hours as (
    select distinct
        region,
        hour_start
    from {{ ref('int_held_periods') }}
    where reservation_id is not null
),

held_months as (
    select
        region,
        {{ slotbook.invoice_month_of(slotbook.billing_date('hour_start')) }} as invoice_month,
        count(*) as hour_count
    from held_hours
    group by all
),

-- The bill's side: its slots at slotbook's price, and whether the store has records of them.
bill as (
    select
        bill.*,
        {{ slotbook.scaled('prices.price', 'currencies.conversion_rate') }} as price_per_hour,
        -- How much more the slots of a commitment would cost by the hour. Three years save the most, two fifths.
        coalesce(cast(hourly.price as double) / nullif(prices.price, 0), 1 / 0.6e0) as markup,
        case
            when bill.category = 'spark' then capacity.has_spark is not true
            when not array_contains(recorded.editions, bill.edition)
                and not array_contains(recorded.editions, 'UNKNOWN_EDITION') then true
            -- A project tells only on a bill that names the admin projects.
            when not array_contains(recorded.admin_project_ids, bill.project_id)
                and bool_or(array_contains(recorded.admin_project_ids, bill.project_id))
                    over (partition by bill.invoice_month)
                then true
            when bill.source = 'cost_table' or bill.is_commitment
                then coalesce(held_months.hour_count, 0) < {{ slotbook.hours_of_invoice('bill.invoice_month') }}
            else held_hours.hour_start is null
        end as lacks_records
    from {{ ref('int_invoice_rows') }} as bill
    inner join currencies on bill.invoice_month = currencies.invoice_month and bill.currency = currencies.currency
    left join {{ ref('prices') }} as prices
        on {{ slotbook.is_price_for('prices', 'bill.region', 'bill.price_sku', 'bill.usage_date') }}
    left join capacity on bill.region = capacity.region and bill.usage_date = capacity.billing_date
    left join recorded on bill.region = recorded.region
    left join held_hours
        on bill.region = held_hours.region and date_trunc('hour', bill.usage_start_time) = held_hours.hour_start
    left join held_months on bill.region = held_months.region and bill.invoice_month = held_months.invoice_month
    left join {{ ref('prices') }} as hourly
        on {{ slotbook.is_price_for('hourly', 'bill.region', 'lower(bill.edition)', 'bill.usage_date') }}
    where bill.charge_kind in ('slots', 'spark')
),

-- Both sides are compared no more finely than the month's coarsest row allows.
months as (
    select
        currencies.invoice_month,
        coalesce(max(bill.currency), currencies.currency) as currency,
        coalesce(bool_or(bill.source = 'cost_table'), false) as is_monthly,
        count(bill.region) < count(bill.currency) as lacks_region
    from currencies
    left join bill on currencies.invoice_month = bill.invoice_month
    where currencies.is_main
    group by currencies.invoice_month, currencies.currency
),

region_currencies as (
    select
        invoice_month,
        region,
        max(currency) as currency
    from bill
    group by invoice_month, region
),

committed as (
    select
        region,
        billing_date,
        {{ slotbook.invoice_amount(slotbook.from_nanos('sum(committed_nanos)')) }} as cost
    from {{ ref('int_pool_hours') }}
    where committed_nanos > 0
    group by region, billing_date
),

-- The ledger's side: each day in two parts, as the bill has commitments apart.
ledger as (
    select
        capacity.*,
        part.is_commitment,
        case
            when part.is_commitment then coalesce(committed.cost, 0)
            else capacity.cost - coalesce(committed.cost, 0)
        end as part_cost
    from capacity
    left join committed on capacity.region = committed.region and capacity.billing_date = committed.billing_date
    cross join (values (true), (false)) as part (is_commitment)
),

both_sides as (
    select
        months.invoice_month,
        currencies.currency,
        ledger.region,
        ledger.billing_date,
        ledger.is_commitment,
        {{ slotbook.scaled('ledger.part_cost', 'currencies.conversion_rate') }} as estimate,
        {{ slotbook.scaled('ledger.doubtful_cost', 'currencies.conversion_rate') }} as doubtful_estimate,
        ledger.is_lower_bound,
        ledger.is_unpriced,
        null as usage_cost,
        null as list_cost,
        null as gross_cost,
        null as markup,
        false as has_usage,
        false as is_correction,
        null as project_id,
        false as lacks_records,
        1e-6 * currencies.conversion_rate as usage_tolerance,
        1e-6 * currencies.conversion_rate as price_tolerance
    from ledger
    inner join months on {{ slotbook.invoice_month_of('ledger.billing_date') }} = months.invoice_month
    left join region_currencies
        on months.invoice_month = region_currencies.invoice_month and ledger.region = region_currencies.region
    inner join currencies
        on months.invoice_month = currencies.invoice_month
            and coalesce(region_currencies.currency, months.currency) = currencies.currency
    union all
    select
        invoice_month,
        currency,
        region,
        case when source != 'cost_table' then usage_date end as billing_date,
        is_commitment,
        null as estimate,
        null as doubtful_estimate,
        false as is_lower_bound,
        false as is_unpriced,
        coalesce({{ slotbook.scaled('price_per_hour', 'cast(slot_ms as double) / 3600000') }}, list_cost, gross_cost)
            as usage_cost,
        list_cost,
        gross_cost,
        markup,
        price_per_hour is not null and slot_ms is not null as has_usage,
        is_correction,
        project_id,
        lacks_records,
        -- An export bills whole slot-seconds and cuts amounts off at six places. A cost table may round to slot-hours.
        case when source = 'cost_table' then 0.005 + 0.5 * coalesce(price_per_hour, 0)
            else 1e-6 + coalesce(price_per_hour, 0) / 3600e0
        end as usage_tolerance,
        {{ slotbook.rounding_of_cost() }} as price_tolerance
    from bill
)

select
    sides.invoice_month,
    sides.currency,
    sides.is_commitment,
    case when not months.lacks_region then sides.region end as region,
    case
        when {{ slotbook.invoice_month_of('sides.billing_date') }} != sides.invoice_month
            or not (months.is_monthly or sides.is_commitment)
            then sides.billing_date
    end as billing_date,
    count(sides.gross_cost) > 0 as is_billed,
    bool_or(sides.has_usage) as has_usage,
    bool_or(sides.is_lower_bound) as is_lower_bound,
    bool_or(sides.is_unpriced) as is_unpriced,
    {{ slotbook.invoice_total('sides.estimate') }} as estimate,
    {{ slotbook.invoice_total('sides.doubtful_estimate') }} as doubtful_estimate,
    {{ slotbook.invoice_total('sides.usage_cost') }} as usage_cost,
    {{ slotbook.invoice_total('sides.usage_cost', 'sides.lacks_records') }} as unrecorded_cost,
    {{ slotbook.invoice_total(slotbook.scaled('sides.usage_cost', 'sides.markup')) }} as hourly_cost,
    {{ slotbook.invoice_total('sides.usage_cost', 'sides.is_correction') }} as corrected_cost,
    min(case when sides.lacks_records then sides.project_id end) as unrecorded_project_id,
    {{ slotbook.invoice_total('coalesce(sides.list_cost, sides.gross_cost)') }} as list_cost,
    {{ slotbook.invoice_total('sides.gross_cost') }} as gross_cost,
    sum(sides.usage_tolerance) as usage_tolerance,
    sum(sides.price_tolerance) as price_tolerance
from both_sides as sides
inner join months on sides.invoice_month = months.invoice_month
group by all
