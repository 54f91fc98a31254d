-- A day with a missing price is left out: the ledger then also leaves unpriced whoever borrowed those slots.
with amounts as (
    select
        region,
        billing_date,
        cost,
        missing_sku is not null as is_unpriced
    from {{ ref('reservation_hours') }}
    union all
    select
        region,
        billing_date,
        {{ slotbook.from_nanos('-cost_nanos') }} as cost,
        false as is_unpriced
    from {{ ref('int_ledger') }}
    where pricing_model = 'capacity' and not is_spark
)

select
    region,
    billing_date
from amounts
group by region, billing_date
having sum(cost) != 0 and not bool_or(is_unpriced)
