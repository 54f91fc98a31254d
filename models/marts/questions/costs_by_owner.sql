with

-- One branch for each dimension, so that a filter on it skips the others.
owned as (
    select
        *,
        'user' as dimension,
        nullif(user_email, '') as owner
    from {{ ref('int_charges') }}
    union all
    select
        *,
        'project' as dimension,
        nullif(project_id, '') as owner
    from {{ ref('int_charges') }}
    union all
    select
        *,
        'dbt_model' as dimension,
        nullif(dbt_model, '') as owner
    from {{ ref('int_charges') }}
    union all
    select
        charges.*,
        'folder' as dimension,
        cast(try_element_at(placed.folder_numbers, 1) as string) as owner
    from {{ ref('int_charges') }} as charges
    left join {{ ref('int_placed_jobs') }} as placed on charges.job_key = placed.job_key
    union all
    select
        charges.*,
        'label:' || label_keys.label_key as dimension,
        {{ slotbook.label_value('charges.labels', 'label_keys.label_key') }} as owner
    from {{ ref('int_charges') }} as charges
    cross join {{ ref('label_keys') }} as label_keys
),

totals as (
    select
        dimension,
        {{ slotbook.owner_or_nobody('owned.owner') }} as owner,
        billing_date,
        region,
        {{ slotbook.cost_totals() }}
    from owned
    group by all
),

folder_names as (
    select
        cast(folder_number as string) as owner,
        max(display_name) as display_name
    from {{ ref('int_folder_placements') }}
    group by folder_number
)

select
    totals.*,
    case when totals.dimension = 'folder' then folder_names.display_name end as owner_name
from totals
left join folder_names on totals.owner = folder_names.owner
