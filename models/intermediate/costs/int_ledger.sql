{{ config(
    materialized='appended',
    partition_by=slotbook.partitions(['billing_date']),
    pre_hook='{{ slotbook.forget_unsettled_days() }}',
    post_hook='{{ slotbook.unsettle_all_days() }}',
) }}

-- The ledger: each job's work, priced by the byte or by its share of the slots, and the slots that nobody used.
-- Money is in whole billionths (nanos), so that shares add up exactly.
with

-- ON DEMAND: chargeable bytes * price per TiB / 2^40, at the region's price on the day the job ended.
-- int_job_work says which bytes are chargeable, and leaves a SCRIPT only what its children do not explain.
-- A Spark procedure is outside every reservation too, and pays for its slot time instead.
job_work as (
    select
        *,
        case when is_spark then 'enterprise' else 'on_demand' end as own_sku,
        is_spark or pricing_model = 'on_demand' as pays_alone
    from {{ ref('int_work_to_price') }}
),

jobs as (
    select
        job_work.*,
        prices.price as own_price,
        case
            when job_work.is_spark and job_work.unpriced_reason is null
                then {{ slotbook.price_of_slot_ms('coalesce(job_work.slot_ms, 0)', 'prices.price') }}
            else {{ slotbook.on_demand_nanos('job_work.chargeable_bytes', 'prices.price') }}
        end as on_demand_nanos
    from job_work
    left join {{ ref('prices') }} as prices
        on {{ slotbook.is_price_for('prices', 'job_work.region', 'job_work.own_sku', 'job_work.billing_date') }}
),

-- RESERVATIONS: a bill is what one reservation's slots cost in one hour, used or not.
bills as (
    select
        *,
        -- One number sorts much faster than the five columns that it stands for.
        row_number() over (order by hour_start, region, reservation_key, is_held, recorded_edition, admin_project_id)
            as bill_number
    from {{ ref('int_reservation_bills') }}
    where used_slot_ms > 0 or is_idle
),

bill_users as (
    select
        bills.billing_date,
        bills.region,
        bills.reservation_id,
        bills.edition,
        bills.is_idle,
        bills.is_held,
        bills.missing_sku,
        bills.unexplained_slot_ms > 0 as is_unexplained,
        bills.is_commitment_assumed,
        bills.cost_nanos as bill_nanos,
        bills.used_nanos as bill_used_nanos,
        bills.used_slot_ms as bill_slot_ms,
        uses.job_key,
        uses.is_last_piece,
        uses.slot_ms,
        sum(uses.slot_ms) over (partition by bills.bill_number order by uses.job_key rows unbounded preceding)
            as slot_ms_so_far
    from bills
    left join {{ ref('int_capacity_use') }} as uses
        on bills.hour_start = uses.hour_start and bills.reservation_key = uses.reservation_key
            and bills.region = uses.region and bills.is_held = uses.is_held
            and bills.recorded_edition = uses.recorded_edition
),

-- A job's share of the hour is bill * its slot time / all slot time used. Taking it as the difference of two rounded
-- running totals loses nothing to rounding. An hour with no use is idle, and belongs to no job.
hourly_shares as (
    select
        *,
        case
            when is_idle then bill_nanos
            else
                {{ slotbook.portion('bill_nanos', 'slot_ms_so_far', 'bill_slot_ms') }}
                - {{ slotbook.portion('bill_nanos', 'slot_ms_so_far - slot_ms', 'bill_slot_ms') }}
        end as cost_nanos,
        case
            when is_idle then bill_used_nanos
            else
                {{ slotbook.portion('bill_used_nanos', 'slot_ms_so_far', 'bill_slot_ms') }}
                - {{ slotbook.portion('bill_used_nanos', 'slot_ms_so_far - slot_ms', 'bill_slot_ms') }}
        end as used_nanos
    from bill_users
),

shares as (
    select
        job_key,
        billing_date,
        region,
        reservation_id,
        edition,
        cast(sum(slot_ms) as bigint) as slot_ms,
        cast(sum(cost_nanos) as bigint) as cost_nanos,
        cast(sum(case when used_nanos < cost_nanos then cost_nanos - used_nanos else 0 end) as bigint) as unused_nanos,
        coalesce(max(is_last_piece), false) as is_last_row,
        min(is_held) as is_held,
        max(is_unexplained) as is_unexplained,
        max(is_commitment_assumed) as is_commitment_assumed,
        min(missing_sku) as missing_sku
    from hourly_shares
    group by job_key, billing_date, region, reservation_id, edition
),

charges as (
    select
        jobs.job_key,
        jobs.job_key is null as is_idle,
        coalesce(shares.region, jobs.region) as region,
        coalesce(shares.billing_date, jobs.billing_date) as billing_date,
        case when jobs.job_key is null then 'capacity' else jobs.pricing_model end as pricing_model,
        coalesce(shares.reservation_id, jobs.reservation_id) as reservation_id,
        upper(nullif(coalesce(shares.edition, jobs.edition), 'unknown_edition')) as edition,
        coalesce(shares.is_last_row, true) as is_last_row,
        coalesce(shares.slot_ms, jobs.slot_ms) as slot_ms,
        case when not shares.is_last_row then 0 else jobs.billed_bytes end as billed_bytes,
        case when not shares.is_last_row then 0 else jobs.on_demand_nanos end as on_demand_nanos,
        case
            when shares.region is not null then shares.cost_nanos
            when jobs.unpriced_reason is not null then null
            when jobs.pays_alone and jobs.own_price is null then null
            when jobs.pays_alone then jobs.on_demand_nanos
            else 0
        end as cost_nanos,
        coalesce(shares.unused_nanos, 0) as unused_nanos,
        case
            when jobs.pays_alone and jobs.own_price is null then jobs.own_sku
            else shares.missing_sku
        end as lacking_sku,
        case when shares.region is null then jobs.unpriced_reason end as job_unpriced_reason,
        case
            when not shares.is_held then 'held_slots_unknown'
            when shares.is_unexplained then 'used_more_than_held'
            when shares.is_commitment_assumed then 'commitment_start_unknown'
            else jobs.estimate_reason
        end as doubt,
        jobs.project_id,
        jobs.job_id,
        jobs.parent_job_id,
        jobs.user_email,
        jobs.job_type,
        jobs.statement_type,
        jobs.creation_time,
        jobs.is_shared_pool,
        coalesce(jobs.is_spark, false) as is_spark,
        jobs.error_reason,
        jobs.labels,
        jobs.dbt_model,
        jobs.bi_tool,
        jobs.query_hash,
        {{ slotbook.table_name_of('jobs.destination_table') }} as target_table,
        days.day_version
    from jobs
    full join shares on jobs.job_key = shares.job_key
    left join {{ ref('int_ledger_days') }} as days
        on coalesce(shares.billing_date, jobs.billing_date) = days.billing_date
    where days.is_settled is not true
)

select
    {{ slotbook.all_columns_except(['unused_nanos', 'lacking_sku', 'job_unpriced_reason', 'doubt']) }},
    cost_nanos - unused_nanos as used_nanos,
    cost_nanos is not null and doubt is not null as is_estimated,
    case when cost_nanos is not null then doubt end as estimate_reason,
    coalesce(job_unpriced_reason, case when lacking_sku is not null then 'no_price' end) as unpriced_reason,
    case when job_unpriced_reason is null then lacking_sku end as missing_sku
from charges
