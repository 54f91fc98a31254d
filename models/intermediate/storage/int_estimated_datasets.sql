{{ config(materialized='ephemeral') }}

-- A snapshot stands for the days at whose middle it is in force.
with snapshot_days as (
    select
        snapshots.snapshot_key,
        snapshots.region,
        snapshots.project_id,
        calendar.*
    from {{ ref('int_storage_snapshots') }} as snapshots
    inner join {{ ref('int_storage_calendar') }} as calendar
        on snapshots.valid_from <= calendar.midday and snapshots.valid_to > calendar.midday
    where calendar.has_begun
),

datasets as (
    select distinct
        snapshot_key,
        table_schema
    from {{ ref('int_table_storage_records') }}
    where problem is null
),

metered_days as (
    select distinct
        region,
        project_id,
        usage_date
    from {{ ref('int_dataset_usage_days') }}
),

metered_datasets as (
    select
        region,
        project_id,
        table_schema,
        max_by(billing_model, usage_date) filter (where billing_model is not null) as last_billing_model
    from {{ ref('int_dataset_usage_days') }}
    group by region, project_id, table_schema
),

-- On a day that the usage timeline has, a table without a row was not billed. But a dataset that the timeline never
-- names was probably left out of its export.
unmetered as (
    select
        days.*,
        datasets.table_schema,
        metered_datasets.last_billing_model,
        metered_days.usage_date is not null as is_day_metered
    from datasets
    inner join snapshot_days as days on datasets.snapshot_key = days.snapshot_key
    left join metered_days
        on
            days.region = metered_days.region and days.project_id = metered_days.project_id
            and days.billing_date = metered_days.usage_date
    left join metered_datasets
        on
            days.region = metered_datasets.region and days.project_id = metered_datasets.project_id
            and datasets.table_schema = metered_datasets.table_schema
    where metered_days.usage_date is null or metered_datasets.table_schema is null
),

settings as (
    select
        days.region,
        days.project_id,
        options.schema_name as table_schema,
        days.billing_date,
        max(options.billing_model) as billing_model,
        max(options.time_travel_hours) as time_travel_hours
    from {{ slotbook.counted_records(ref('int_schemata_option_records')) }} as options
    inner join snapshot_days as days on options.snapshot_key = days.snapshot_key
    where options.billing_model is not null or options.time_travel_hours is not null
    group by days.region, days.project_id, options.schema_name, days.billing_date
),

with_options as (
    select distinct
        region,
        project_id,
        'logical' as default_billing_model
    from {{ ref('int_storage_snapshots') }}
    where view_name = 'SCHEMATA_OPTIONS'
)

select
    unmetered.snapshot_key,
    table_schema,
    billing_date,
    unmetered.midday,
    unmetered.day_end,
    unmetered.day_seconds,
    unmetered.is_day_metered,
    coalesce(settings.billing_model, with_options.default_billing_model, unmetered.last_billing_model, 'logical')
        as billing_model,
    coalesce(with_options.default_billing_model, unmetered.last_billing_model) is null as is_model_assumed,
    coalesce(settings.time_travel_hours, {{ slotbook.default_time_travel_hours() }}) as time_travel_hours
from unmetered
left join settings using (region, project_id, table_schema, billing_date)
left join with_options using (region, project_id)
