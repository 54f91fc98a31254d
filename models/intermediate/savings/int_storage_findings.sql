{{ config(materialized=slotbook.answer_materialization()) }}

-- Gives each finding about storage its owner, and what it comes to over the period's days.
with

days as (
    select billing_date from {{ ref('int_history_days') }}
    where {{ slotbook.is_in_period('billing_date') }}
),

claims as (
    select * from {{ ref('int_storage_claims') }}
),

-- A dataset saves nothing before its oldest table was made.
ages as (
    select
        region,
        project_id,
        table_schema as dataset_id,
        {{ slotbook.billing_date('min(creation_time)') }} as first_day
    from {{ ref('int_table_storage_records') }}
    group by region, project_id, table_schema
),

starts as (
    select first_day from ages
    union
    select cast(null as date) as first_day
),

-- Storage is priced by the calendar month, however long that is.
months as (
    select
        starts.first_day,
        sum(1 / cast(day(last_day(days.billing_date)) as double)) as month_count
    from starts
    inner join days on coalesce(starts.first_day <= days.billing_date, true)
    group by starts.first_day
),

period as (
    select coalesce(max(billing_date), {{ slotbook.billing_date(slotbook.clock()) }}) as billing_date from days
),

placed as (
    select
        claims.*,
        period.billing_date,
        months.month_count,
        projects.folder_numbers,
        cast(null as string) as user_email,
        cast(null as string) as reservation_id,
        cast(null as string) as dbt_model,
        labelled.labels
    from claims
    cross join period
    left join ages
        on claims.region = ages.region and claims.project_id = ages.project_id and claims.dataset_id = ages.dataset_id
    left join months on ages.first_day is not distinct from months.first_day
    left join {{ ref('int_dataset_labels') }} as labelled
        on claims.region = labelled.region and claims.project_id = labelled.project_id
            and claims.dataset_id = labelled.dataset_id
    left join {{ ref('int_project_periods') }} as projects
        on claims.project_id = projects.project_id and projects.valid_to = {{ slotbook.end_of_time() }}
),

described as (
    select placed.*, {{ slotbook.chosen_dimensions() }}
    from placed
    cross join {{ slotbook.fields_in_use() }}
)

select
    finding,
    subject,
    {{ slotbook.chosen_owner() }} as owner,
    kind,
    {{ slotbook.scaled('monthly_saving', 'month_count') }} as saving,
    monthly_saving,
    evidence,
    fix,
    region,
    project_id
from {{ slotbook.with_team('described') }} as owned
