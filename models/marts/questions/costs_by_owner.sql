with

-- One branch for each dimension, so that a filter on it skips the others.
owned as (
    select
        *,
        'user' as dimension,
        nullif(user_email, '') as owner
    from {{ ref('int_ledger') }}
    union all
    select
        *,
        'project' as dimension,
        nullif(project_id, '') as owner
    from {{ ref('int_ledger') }}
    union all
    select
        *,
        'dbt_model' as dimension,
        nullif(dbt_model, '') as owner
    from {{ ref('int_ledger') }}
    union all
    select
        *,
        'reservation' as dimension,
        {{ slotbook.reservation_in_one_case('reservation_id') }} as owner
    from {{ ref('int_ledger') }}
    union all
    select
        charges.*,
        'folder' as dimension,
        cast(try_element_at(placed.folder_numbers, 1) as string) as owner
    from {{ ref('int_ledger') }} as charges
    left join {{ ref('int_placed_jobs') }} as placed on charges.job_key = placed.job_key
    union all
    select
        charges.*,
        'label:' || label_keys.label_key as dimension,
        {{ slotbook.label_value('charges.labels', 'label_keys.label_key') }} as owner
    from {{ ref('int_ledger') }} as charges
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
    union all
    select * from (
        with

        charges as (
            select
                charges.*,
                placed.folder_numbers,
                cast(null as string) as dataset_id
            from {{ ref('int_ledger') }} as charges
            left join {{ ref('int_placed_jobs') }} as placed on charges.job_key = placed.job_key
        ),

        grouped as (
            select
                {{ slotbook.traits() }} as traits,
                is_idle,
                billing_date,
                region,
                {{ slotbook.cost_totals() }}
            from charges
            cross join {{ slotbook.fields_in_use() }}
            group by all
        )

        select
            'owner' as dimension,
            {{ slotbook.owner_or_nobody('team') }} as owner,
            billing_date,
            region,
            sum(cost) as cost,
            sum(estimated_cost) as estimated_cost,
            cast(sum(job_count) as bigint) as job_count,
            cast(sum(unpriced_job_count) as bigint) as unpriced_job_count,
            cast(sum(slot_ms) as bigint) as slot_ms,
            cast(sum(billed_bytes) as bigint) as billed_bytes,
            sum(used_cost) as used_cost,
            sum(unused_cost) as unused_cost
        from {{ slotbook.with_team('grouped') }} as by_team
        group by all
    ) as teams
),

folder_names as (
    select
        cast(folder_number as string) as owner,
        max(display_name) as display_name
    from {{ ref('int_folder_placements') }}
    group by folder_number
)

select
    totals.{{ slotbook.all_columns_except(['used_cost', 'unused_cost']) }},
    case when totals.dimension = 'folder' then folder_names.display_name end as owner_name,
    totals.used_cost,
    totals.unused_cost
from totals
left join folder_names on totals.owner = folder_names.owner
