{{ config(materialized=slotbook.answer_materialization()) }}

-- Each job measured both ways, in slot time and by the byte, however it was paid for.
with

-- A job known only from timeline rows has seconds but no total.
timelines as (
    select
        job_key,
        cast(sum(slot_ms) as bigint) as slot_ms
    from {{ ref('int_job_hours') }}
    group by job_key
),

jobs as (
    select
        *,
        case when is_spark then 'enterprise' else 'on_demand' end as own_sku
    from {{ ref('int_job_streams') }}
),

-- A decimal is slow to convert, so that is done once for each price.
prices as (
    select
        region,
        sku,
        valid_from,
        valid_to,
        cast(price as double) as price
    from {{ ref('prices') }}
),

measured as (
    select
        jobs.*,
        prices.price is not null as has_price,
        case
            when jobs.is_shared_pool or jobs.is_spark then 0
            when jobs.is_script then jobs.slot_ms
            else coalesce(jobs.slot_ms, timelines.slot_ms)
        end as paid_slot_ms,
        case
            when jobs.is_spark then 0 else {{ slotbook.on_demand_nanos('jobs.chargeable_bytes', 'prices.price') }}
        end as on_demand_nanos,
        case
            when jobs.is_spark and jobs.unpriced_reason is null
                then {{ slotbook.price_of_slot_ms('jobs.slot_ms', 'prices.price') }}
        end as spark_nanos
    from jobs
    left join timelines on jobs.job_key = timelines.job_key
    left join prices
        on {{ slotbook.is_price_for('prices', 'jobs.region', 'jobs.own_sku', 'jobs.billing_date') }}
)

select
    *,
    -- Statements that scan nothing report no slot time, so its absence counts only where there was work.
    paid_slot_ms is null and (billed_bytes > 0 or unpriced_reason is not null) as is_unmeasured
from measured
