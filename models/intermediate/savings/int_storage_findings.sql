{{ config(materialized=slotbook.ledger_materialization()) }}

-- Gives each finding about storage its owner, and what it comes to over the period's days.
with

period as (
    select
        -- Storage is priced by the calendar month, however long that is.
        sum(1 / cast(day(last_day(billing_date)) as double)) as month_count,
        coalesce(max(billing_date), {{ slotbook.billing_date(slotbook.clock()) }}) as billing_date
    from {{ ref('int_history_days') }}
    where {{ slotbook.is_in_period('billing_date') }}
),

placed as (
    select
        claims.*,
        period.*,
        projects.folder_numbers,
        cast(null as string) as user_email,
        cast(null as string) as reservation_id,
        cast(null as string) as dbt_model,
        labelled.labels
    from {{ ref('int_storage_claims') }} as claims
    cross join period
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
