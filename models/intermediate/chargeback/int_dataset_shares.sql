{{ config(materialized=slotbook.ledger_materialization()) }}

-- A charge for storage that names no dataset is shared by what the project's datasets cost in that month.
with

dataset_costs as (
    select
        {{ slotbook.invoice_month_of('billing_date') }} as invoice_month,
        project_id,
        dataset_id,
        {{ slotbook.invoice_total('cost') }} as weight
    from {{ ref('storage_costs') }}
    where cost > 0
    group by all
),

-- With no storage loaded, the bill's own rows tell that.
billed_datasets as (
    select
        invoice_month,
        project_id,
        dataset_id,
        {{ slotbook.invoice_total('gross_cost') }} as weight
    from {{ ref('billed_costs') }}
    where category = 'storage' and dataset_id is not null
    group by all
),

weights as (
    select
        *,
        1 as precedence
    from dataset_costs
    union all
    select
        *,
        2 as precedence
    from billed_datasets
    where weight > 0
),

chosen as (
    select * from weights
    qualify precedence = min(precedence) over (partition by invoice_month, project_id)
)

select
    invoice_month,
    project_id,
    dataset_id,
    {{ slotbook.running_fractions('weight', 'invoice_month, project_id', 'dataset_id') }}
from chosen
