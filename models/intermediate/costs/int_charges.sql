{{ config(materialized=slotbook.ledger_materialization()) }}

with

bills as (
    select
        *,
        -- One number sorts much faster than the five columns that it stands for.
        row_number() over (order by hour_start, region, reservation_key, is_held, recorded_edition, admin_project_id)
            as bill_number
    from {{ ref('int_reservation_bills') }}
    where used_slot_ms > 0 or is_idle
),

hourly_shares as (
    select
        uses.job_key,
        uses.slot_ms,
        uses.is_last_piece,
        bills.billing_date,
        bills.region,
        bills.reservation_id,
        bills.edition,
        bills.is_held,
        bills.missing_sku,
        bills.unexplained_slot_ms > 0 as is_unexplained,
        case
            when bills.is_idle then bills.cost_nanos
            else {{ slotbook.allocate(
                'bills.cost_nanos', 'uses.slot_ms', 'bills.bill_number', 'uses.job_key', total='bills.used_slot_ms'
            ) }}
        end as cost_nanos
    from bills
    left join {{ ref('int_capacity_use') }} as uses
        on bills.hour_start = uses.hour_start and bills.reservation_key = uses.reservation_key
            and bills.region = uses.region and bills.is_held = uses.is_held
            and bills.recorded_edition = uses.recorded_edition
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
        coalesce(max(is_last_piece), false) as is_last_row,
        min(is_held) as is_held,
        max(is_unexplained) as is_unexplained,
        min(missing_sku) as missing_sku
    from hourly_shares
    group by job_key, billing_date, region, reservation_id, edition
),

priced as (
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
        case when not shares.is_last_row then 0 else jobs.chargeable_bytes end as chargeable_bytes,
        case
            when shares.region is not null then shares.cost_nanos
            when jobs.unpriced_reason is not null then null
            when jobs.pricing_model = 'on_demand'
                then {{ slotbook.price_of_bytes('jobs.chargeable_bytes', 'prices.price') }}
            else 0
        end as cost_nanos,
        prices.price as on_demand_price,
        case
            when jobs.pricing_model = 'on_demand' and prices.price is null then 'on_demand'
            else shares.missing_sku
        end as missing_sku,
        case when shares.region is null then jobs.unpriced_reason end as job_unpriced_reason,
        case
            when not shares.is_held then 'held_slots_unknown'
            when shares.is_unexplained then 'used_more_than_held'
            else jobs.estimate_reason
        end as estimate_reason,
        {% set job_columns = 'project_id job_id parent_job_id user_email job_type statement_type creation_time
            is_shared_pool error_reason labels dbt_model bi_tool query_hash query query_opening is_query_truncated
            referenced_tables source_tables destination_table'.split() -%}
        jobs.{{ job_columns | join(', jobs.') }}
    from {{ ref('int_job_work') }} as jobs
    left join {{ ref('prices') }} as prices
        on {{ slotbook.is_price_for('prices', 'jobs.region', "'on_demand'", 'jobs.billing_date') }}
    full join shares on jobs.job_key = shares.job_key
)

select
    job_key,
    is_idle,
    region,
    billing_date,
    pricing_model,
    reservation_id,
    edition,
    cost_nanos,
    {{ slotbook.from_nanos('cost_nanos') }} as cost,
    cost_nanos is not null and estimate_reason is not null as is_estimated,
    case when cost_nanos is not null then estimate_reason end as estimate_reason,
    coalesce(job_unpriced_reason, case when missing_sku is not null then 'no_price' end) as unpriced_reason,
    case when job_unpriced_reason is null then missing_sku end as missing_sku,
    is_last_row,
    slot_ms,
    billed_bytes,
    {{ slotbook.from_nanos(
        'case when chargeable_bytes = 0 then 0 else %s end' % slotbook.price_of_bytes('chargeable_bytes', 'on_demand_price')
    ) }} as on_demand_cost,
    {{ job_columns | join(', ') }}
from priced
