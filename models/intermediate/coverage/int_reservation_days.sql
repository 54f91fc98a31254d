with

estimated_days as (
    select
        region,
        reservation_key,
        billing_date,
        min(reservation_id) as reservation_id
    from {{ ref('int_reservation_bills') }}
    where not is_held and reservation_id is not null
    group by all
)

select
    region,
    reservation_key,
    billing_date,
    coalesce(held.reservation_id, estimated.reservation_id) as reservation_id,
    held.reservation_id is not null as has_held_records,
    estimated.reservation_id is not null as has_estimated_use,
    coalesce(held.held_share, 0) as held_share,
    -- A job that ran in the reservation proves that it existed.
    case when estimated.reservation_id is null then held.unknown_share else 1 - coalesce(held.held_share, 0) end
        as unknown_share
from {{ ref('int_held_days') }} as held
full join estimated_days as estimated using (region, reservation_key, billing_date)
