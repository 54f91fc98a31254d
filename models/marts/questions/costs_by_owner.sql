{% set measures = ['billing_date', 'region', 'is_idle', 'cost', 'is_estimated', 'is_last_row', 'unpriced_reason',
    'slot_ms', 'billed_bytes'] %}

with

label_keys as (
    select distinct label_key
    from (select explode({{ slotbook.label_keys('labels') }}) as label_key from {{ ref('int_jobs') }}) as used
    where label_key is not null
),

-- One branch for each dimension, so that a filter on it skips the others.
owned as (
    {% for dimension, owner in {'user': 'user_email', 'project': 'project_id', 'dbt_model': 'dbt_model'}.items() %}
        select '{{ dimension }}' as dimension, nullif({{ owner }}, '') as owner, {{ measures | join(', ') }}
        from {{ ref('int_charges') }}
        union all
    {% endfor %}
    select
        'folder' as dimension,
        cast(try_element_at(placed.folder_numbers, 1) as string) as owner,
        charges.{{ measures | join(', charges.') }}
    from {{ ref('int_charges') }} as charges
    left join {{ ref('int_placed_jobs') }} as placed on charges.job_key = placed.job_key
    union all
    select
        'label:' || label_keys.label_key as dimension,
        {{ slotbook.label_value('charges.labels', 'label_keys.label_key') }} as owner,
        charges.{{ measures | join(', charges.') }}
    from {{ ref('int_charges') }} as charges
    cross join label_keys
),

totals as (
    select
        dimension,
        case when is_idle then '(idle)' else coalesce(owned.owner, '(unallocated)') end as owner,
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
