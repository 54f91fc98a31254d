{{ config(materialized='table') }}

with

job_days as (
    select
        region,
        {{ slotbook.billing_date('min(first_creation_time)') }} as first_day,
        {{ slotbook.billing_date('max(last_creation_time)') }} as last_day
    from {{ ref('int_project_regions') }}
    group by region
),

charges as (
    select
        billing_date,
        region,
        is_idle,
        unpriced_reason,
        estimate_reason,
        missing_sku,
        count(*) filter (where is_last_row) as job_count,
        sum(cost_nanos) as cost_nanos
    from {{ ref('int_ledger') }}
    where unpriced_reason is not null or is_estimated or is_idle
    group by all
),

assumptions as (
    select
        records.job_key,
        absent.column_name,
        max(records.batch) as batch
    from {{ ref('int_job_events') }} as records
    inner join {{ ref('int_export_columns') }} as absent on records.batch = absent.batch and records.file = absent.file
    where absent.is_assumed_null and absent.column_name in ('reservation_id', 'statement_type')
        and records.problem is null
    group by records.job_key, absent.column_name
),

-- Loading a job again from a fuller export settles it.
assumed as (
    select
        assumptions.job_key,
        assumptions.column_name
    from {{ ref('int_job_events') }} as records
    inner join assumptions on records.job_key = assumptions.job_key
    where records.problem is null
    group by assumptions.job_key, assumptions.column_name
    having max(records.batch) = max(assumptions.batch)
),

-- Most likely a mistyped region, whose work would stay at list price without a word.
stray_rates as (
    select
        region,
        min(valid_from) as valid_from
    from {{ ref('prices') }}
    where region not in (select job_days.region from job_days)
    group by region
    having bool_and(is_override)
),

doubts as (
    select
        charges.billing_date,
        charges.region,
        case
            when charges.unpriced_reason is not null then charges.unpriced_reason
            when not charges.is_idle then charges.estimate_reason
            when not coalesce(charges.billing_date between job_days.first_day and job_days.last_day, false)
                then 'idle_outside_history'
            else charges.estimate_reason
        end as reason,
        charges.missing_sku as sku,
        charges.unpriced_reason is not null as is_unpriced,
        charges.job_count,
        charges.cost_nanos,
        null as external_slot_ms,
        null as external_billed_bytes
    from charges
    left join job_days on charges.region = job_days.region
    union all
    select
        {{ slotbook.billing_date('jobs.last_observed_time') }} as billing_date,
        jobs.region,
        absent.column_name || '_never_set' as reason,
        null as sku,
        false as is_unpriced,
        1 as job_count,
        null as cost_nanos,
        null as external_slot_ms,
        null as external_billed_bytes
    from {{ ref('int_jobs') }} as jobs
    inner join assumed as absent on jobs.job_key = absent.job_key
    where case absent.column_name
            when 'reservation_id' then jobs.reservation_id is null
            when 'statement_type' then jobs.statement_type is null
        end
    union all
    select
        billing_date,
        region,
        'idle_slots_unknown' as reason,
        null as sku,
        true as is_unpriced,
        0 as job_count,
        null as cost_nanos,
        null as external_slot_ms,
        null as external_billed_bytes
    from {{ ref('int_held_days') }}
    where unknown_share = 1
    union all
    select
        billing_date,
        region,
        'no_jobs' as reason,
        null as sku,
        true as is_unpriced,
        0 as job_count,
        null as cost_nanos,
        null as external_slot_ms,
        null as external_billed_bytes
    from {{ ref('int_days_without_jobs') }}
    union all
    select
        billing_date,
        region,
        case when is_billed_apart then 'services_sku' else 'external_service' end as reason,
        null as sku,
        is_billed_apart as is_unpriced,
        1 as job_count,
        null as cost_nanos,
        slot_ms as external_slot_ms,
        billed_bytes as external_billed_bytes
    from {{ ref('int_external_usage') }}
    union all
    select
        billing_date,
        region,
        'partly_pulled' as reason,
        null as sku,
        false as is_unpriced,
        0 as job_count,
        bills.held_nanos as cost_nanos,
        null as external_slot_ms,
        null as external_billed_bytes
    from {{ ref('int_reservation_bills') }} as bills
    inner join {{ ref('int_partly_pulled_days') }} using (region, billing_date)
    where bills.is_held
    union all
    select
        days.billing_date,
        stray_rates.region,
        'unknown_price_region' as reason,
        null as sku,
        false as is_unpriced,
        0 as job_count,
        null as cost_nanos,
        null as external_slot_ms,
        null as external_billed_bytes
    from stray_rates
    inner join {{ ref('int_history_days') }} as days on stray_rates.valid_from <= days.billing_date
)

select
    billing_date,
    region,
    reason,
    sku,
    is_unpriced,
    cast(sum(job_count) as bigint) as job_count,
    {{ slotbook.from_nanos('sum(cost_nanos)') }} as cost,
    {{ slotbook.cost_warning_message() }} as message,
    cast(sum(external_slot_ms) as bigint) as external_slot_ms,
    cast(sum(external_billed_bytes) as bigint) as external_billed_bytes
from doubts
left join {{ ref('skus') }} as skus using (sku)
where reason is not null
group by billing_date, region, reason, sku, skus.unit, is_unpriced
