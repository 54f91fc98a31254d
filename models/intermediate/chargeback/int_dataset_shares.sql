{{ config(materialized=slotbook.ledger_materialization()) }}

-- A charge for storage that names no dataset is shared by what the project's datasets cost in that month.
with

dataset_costs as (
    select
        {{ slotbook.invoice_month_of('billing_date') }} as invoice_month,
        project_id,
        dataset_id,
        {{ slotbook.to_nanos('sum(cost)') }} as weight
    from {{ ref('storage_costs') }}
    where cost > 0
    group by all
)

select
    invoice_month,
    project_id,
    dataset_id,
    {{ slotbook.running_fractions('weight', 'invoice_month, project_id', 'dataset_id') }}
from dataset_costs
