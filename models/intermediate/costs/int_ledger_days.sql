{{ config(materialized='table') }}

{%- set versioned = {'billing_date': 'date', 'day_version': 'bigint'} %}
{%- set of_bills = dict(
    versioned, region='string', reservation_key='string', recorded_edition='string', edition='string'
) %}

-- The days whose rows in the ledger still stand. The steps up to int_charges pass over them, and int_charges then
-- empties this table, so that between builds those steps show all history.
with

charged as (
    select distinct
        billing_date,
        day_version
    from {{ slotbook.ledger_so_far('int_charges', versioned) }} as charges
),

billed as (
    select distinct
        bills.billing_date,
        -- A later record can tell the edition of a reservation whose own records do not.
        case
            when bills.recorded_edition != 'unknown_edition' then bills.day_version
            when bills.edition = coalesce(editions.edition, 'unknown_edition') then bills.day_version
        end as day_version
    from {{ slotbook.ledger_so_far('int_reservation_bills', of_bills) }} as bills
    left join {{ ref('int_reservation_editions') }} as editions
        on bills.region = editions.region and bills.reservation_key = editions.reservation_key
)

select
    days.billing_date,
    days.day_version,
    bool_and(
        charged.day_version is not distinct from days.day_version
        and (billed.billing_date is null or billed.day_version is not distinct from days.day_version)
    ) as is_settled
from {{ ref('int_day_versions') }} as days
left join charged on days.billing_date = charged.billing_date
left join billed on days.billing_date = billed.billing_date
group by days.billing_date, days.day_version
