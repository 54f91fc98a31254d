{{ config(materialized=slotbook.ledger_materialization()) }}

with

regions as (
    select
        region,
        count(*) as project_count
    from {{ ref('int_project_regions') }}
    group by region
),

history as (
    select count(*) as day_count from {{ ref('int_history_days') }}
),

empty_days as (
    select
        region,
        array_sort(array_agg(billing_date)) as dates
    from {{ ref('int_days_without_jobs') }}
    group by region
)

select
    regions.region,
    history.day_count,
    empty_days.dates as empty_dates,
    'The store covers ' || {{ slotbook.count_in_words('history.day_count', 'day') }} || ' of '
    || {{ slotbook.count_in_words('regions.project_count', 'project') }} || ' in this region'
    || coalesce(', with no jobs on ' || {{ slotbook.count_in_words('array_size(empty_days.dates)', 'day') }}, '')
    || '. A reader at another time, in a project that is not loaded or through the Storage Read API would not show.'
        as caveat
from regions
cross join history
left join empty_days on regions.region = empty_days.region
