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
    from {{ ref('int_charges') }}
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
)

select
    billing_date,
    region,
    reason,
    sku,
    is_unpriced,
    cast(sum(job_count) as bigint) as job_count,
    {{ slotbook.from_nanos('sum(cost_nanos)') }} as cost,
    case reason
        when 'no_price'
            then
                {{ slotbook.missing_price_message('region', 'sku', 'skus.unit') }}
                || case when sku like 'unknown%' then ' Or load the reservations, which name their edition.' else '' end
        when 'hidden_bytes'
            then
                'Billed bytes are missing. BigQuery hides them on tables with row-level security, and an export '
                || 'needs the total_bytes_billed column.'
        when 'redacted' then 'The listing hid the details of these jobs. List them again with bigquery.jobs.listAll.'
        when 'unfinished' then 'They were last seen before they finished. Load them again.'
        when 'no_slot_time'
            then 'They pay for slots and their slot time is missing. Export them with total_slot_ms.'
        when 'no_reservation_id_column'
            then
                'Their export has no reservation_id column, which tells on-demand jobs from reservation jobs. '
                || 'Export them again with it.'
        when 'no_statement_type_column'
            then
                'Their export has no statement_type column, without which scripts would be charged twice. Export '
                || 'them again with it.'
        when 'unlinked_children'
            then
                'These scripts are left out because their children seem to be loaded, and charged, with no '
                || 'parent_job_id. Load the jobs from a source that has it.'
        when 'children_not_loaded'
            then
                'These scripts are charged for children that were never loaded, by the byte unless their '
                || 'reservation is known. slotbook pull and exports of JOBS have the children.'
        when 'model_type_unknown'
            then
                'CREATE_MODEL is charged at 50 times the on-demand price, an upper estimate: no record tells a '
                || 'known type of model. REST records and the query text name it, and the seed model_types prices it.'
        when 'spark_procedure'
            then
                'Spark procedures are charged for their slot time at the Enterprise pay-as-you-go price, outside any '
                || 'reservation.'
        when 'services_sku'
            then
                'Other services, such as Python UDFs or Earth Engine, worked for them. Google bills that slot time on '
                || 'its Services SKU, and their cost leaves it out.'
        when 'external_service'
            then
                'Other services, such as model training, worked for them. Google counts that work in their billed '
                || 'bytes and slot time, so nothing is added.'
        when 'commitment_start_unknown'
            then
                'A snapshot does not say when a commitment began, so it is taken to cover these days. Load '
                || 'CAPACITY_COMMITMENT_CHANGES, or the commitments from the Reservation API.'
        when 'cancelled' then 'Cancelled jobs are charged for all their billed bytes, an upper estimate.'
        when 'held_slots_unknown'
            then
                'Used slot time stands in for the slots held, which usually cost more. Load '
                || 'RESERVATIONS_TIMELINE or RESERVATION_CHANGES for these days, as slotbook pull --views does.'
        when 'idle_slots_unknown'
            then
                'RESERVATIONS_TIMELINE is missing for these days, so their idle slots are left out. slotbook status'
                || ' names the reservations.'
        when 'no_jobs'
            then 'A region has no jobs on these days, so its cost may be too low. slotbook status names the gaps.'
        when 'used_more_than_held'
            then
                'Their reservation used more slots than it held or could borrow, so its bill is too low. Export '
                || 'RESERVATIONS_TIMELINE for the whole admin project, with period_autoscale_slot_seconds.'
        when 'idle_outside_history'
            then
                'Slots held before the first loaded job or after the last count as idle. Load the jobs of those '
                || 'days, or leave the days out.'
        when 'partly_pulled'
            then
                'Only the jobs of a project or a folder were pulled, and others may run in these reservations. Their '
                || 'slots count as idle or are charged to the jobs that are loaded. Pull with --views organization.'
        when 'reservation_id_never_set'
            then
                'No row of their export has a reservation_id key, so all are taken to be outside reservations. If '
                || 'the export left that column out, export them again with it.'
        when 'statement_type_never_set'
            then
                'No row of their export has a statement_type key, so none is taken for a script. If the export left'
                || ' that column out, scripts are charged twice: export them again with it.'
    end as message,
    cast(sum(external_slot_ms) as bigint) as external_slot_ms,
    cast(sum(external_billed_bytes) as bigint) as external_billed_bytes
from doubts
left join {{ ref('skus') }} as skus using (sku)
where reason is not null
group by billing_date, region, reason, sku, skus.unit, is_unpriced
