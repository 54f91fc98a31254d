-- What the reservations held, priced before any lending or sharing, against what jobs and idle hours pay.
with amounts as (
    select
        region,
        billing_date,
        held_nanos as nanos,
        missing_sku is not null as is_unpriced
    from {{ ref('int_reservation_bills') }}
    union all
    select
        region,
        billing_date,
        -cost_nanos as nanos,
        false as is_unpriced
    from {{ ref('int_ledger') }}
    where pricing_model = 'capacity' and not is_spark
)

select
    region,
    billing_date
from amounts
group by region, billing_date
having sum(nanos) != 0 and not bool_or(is_unpriced)
