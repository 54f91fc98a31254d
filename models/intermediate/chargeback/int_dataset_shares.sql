{{ config(materialized=slotbook.answer_materialization()) }}

-- A charge for storage that names no dataset is shared by what the project's datasets cost in that month.
with

costs as (
    select
        {{ slotbook.invoice_month_of('billing_date') }} as usage_month,
        project_id,
        dataset_id,
        region || '/' || billing_model as storage_kind,
        1 as precedence,
        {{ slotbook.invoice_total('cost') }} as cost
    from {{ ref('storage_costs') }}
    group by all
    union all
    -- With no storage loaded, the bill's own rows tell that.
    select
        usage_month,
        project_id,
        dataset_id,
        storage_kind,
        2 as precedence,
        {{ slotbook.invoice_total('gross_cost') }} as cost
    from {{ ref('int_invoice_rows') }}
    where category = 'storage' and dataset_id is not null
    group by all
),

chosen as (
    select * from costs
    where cost > 0
    qualify precedence = min(precedence) over (partition by usage_month, project_id)
),

weights as (
    select
        usage_month,
        project_id,
        storage_kind,
        dataset_id,
        {{ slotbook.invoice_total('cost') }} as weight
    from (
        select
            usage_month,
            project_id,
            dataset_id,
            cost,
            explode({{ slotbook.array_of(['storage_kind', "'any'"]) }}) as storage_kind
        from chosen
    ) as kinds
    where storage_kind is not null
    group by all
)

select
    usage_month,
    project_id,
    storage_kind,
    dataset_id,
    {{ slotbook.running_fractions('weight', 'usage_month, project_id, storage_kind', 'dataset_id') }}
from weights
