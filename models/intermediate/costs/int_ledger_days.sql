{{ config(materialized='table') }}

{%- set versioned = {'billing_date': 'date', 'day_version': 'bigint'} %}

-- The days whose rows in the ledger still stand. The steps up to int_ledger pass over them, and int_ledger then
-- empties this table, so that between builds those steps show all history.
with

charged as (
    select
        billing_date,
        day_version,
        bool_or(pricing_model = 'capacity' and not is_spark) as needs_bills
    from {{ slotbook.ledger_so_far('int_ledger', dict(versioned, pricing_model='string', is_spark='boolean')) }}
        as ledger
    group by billing_date, day_version
),

-- A build that was cut short can leave the two tables at different versions.
billed as (
    select distinct
        billing_date,
        day_version
    from {{ slotbook.ledger_so_far('int_reservation_bills', versioned) }} as bills
)

select
    days.billing_date,
    days.day_version,
    bool_and(
        charged.day_version is not distinct from days.day_version
        and (
            billed.day_version is not distinct from days.day_version
            or (billed.billing_date is null and charged.needs_bills is not true)
        )
    ) as is_settled
from {{ ref('int_day_versions') }} as days
left join charged on days.billing_date = charged.billing_date
left join billed on days.billing_date = billed.billing_date
group by days.billing_date, days.day_version
