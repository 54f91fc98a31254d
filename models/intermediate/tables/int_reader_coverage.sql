{{ config(materialized=slotbook.answer_materialization()) }}

with

projects as (
    select
        region,
        first_creation_time,
        last_creation_time,
        {{ slotbook.billing_date('first_creation_time') }} as first_day,
        {{ slotbook.billing_date('last_creation_time') }} as last_day
    from {{ ref('int_project_regions') }}
),

regions as (
    select
        region,
        count(*) as project_count,
        min(first_creation_time) as first_time,
        max(last_creation_time) as last_time,
        {{ slotbook.days_between('min(first_day)', 'max(last_day)') }} + 1 as day_count,
        min({{ slotbook.days_between('first_day', 'last_day') }}) + 1 as least_day_count
    from projects
    group by region
),

empty_days as (
    select
        regions.region,
        array_sort(array_agg(days.billing_date)) as dates
    from {{ ref('int_days_without_jobs') }} as days
    inner join regions on days.region = regions.region
    where days.billing_date
        between {{ slotbook.billing_date('regions.first_time') }} and {{ slotbook.billing_date('regions.last_time') }}
    group by regions.region
)

select
    regions.region,
    regions.first_time,
    regions.last_time,
    regions.day_count,
    empty_days.dates as empty_dates,
    'The store covers ' || {{ slotbook.count_in_words('regions.day_count', 'day') }} || ' of '
    || {{ slotbook.count_in_words('regions.project_count', 'project') }} || ' in this region'
    || case
        when regions.least_day_count + {{ slotbook.days_to_find_a_reader() }} < regions.day_count
            then ' (one of them for only ' || {{ slotbook.count_in_words('regions.least_day_count', 'day') }} || ')'
        else ''
    end
    || coalesce(', with no jobs on ' || {{ slotbook.count_in_words('array_size(empty_days.dates)', 'day') }}, '')
    || case
        when regions.day_count < {{ slotbook.days_to_find_a_reader() }}
            then ', which is too short to show a weekly reader'
        else ''
    end
    || '. A reader at another time, in a project that is not loaded or through the Storage Read API would not show.'
        as caveat
from regions
left join empty_days on regions.region = empty_days.region
