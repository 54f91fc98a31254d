with

days as (
    select
        billing_date,
        region,
        project_id,
        dataset_id,
        sum(cost) as cost,
        sum(case when is_estimated then cost else 0 * cost end) as estimated_cost,
        bool_or(cost is null) as has_unpriced_tables
    from {{ ref('storage_costs') }}
    where {{ slotbook.is_in_period('billing_date') }}
    group by billing_date, region, project_id, dataset_id
),

placed as (
    select
        days.*,
        projects.folder_numbers,
        cast(null as string) as user_email,
        cast(null as string) as reservation_id,
        cast(null as string) as dbt_model,
        labelled.labels
    from days
    left join {{ ref('int_dataset_labels') }} as labelled
        on days.region = labelled.region and days.project_id = labelled.project_id
            and days.dataset_id = labelled.dataset_id
    left join {{ ref('int_project_periods') }} as projects
        on days.project_id = projects.project_id
            -- About noon of the billing day.
            and cast(days.billing_date as timestamp) + interval '20' hour >= projects.valid_from
            and cast(days.billing_date as timestamp) + interval '20' hour < projects.valid_to
),

described as (
    select placed.*, {{ slotbook.chosen_dimensions() }}
    from placed
    cross join {{ slotbook.fields_in_use() }}
),

datasets as (
    select
        {{ slotbook.chosen_owner() }} as owner,
        region,
        project_id,
        dataset_id,
        sum(cost) as cost,
        coalesce(sum(estimated_cost), 0) as estimated_cost,
        bool_or(has_unpriced_tables) as has_unpriced_tables,
        count(*) as day_count
    from {{ slotbook.with_team('described') }} as owned
    group by all
)

select
    datasets.*,
    {{ slotbook.folder_name_of('datasets.owner', slotbook.chargeback_by()) }} as folder_name
from datasets
