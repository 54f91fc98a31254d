{{ config(materialized='table') }}

with

sightings as (
    select
        region,
        reservation_id,
        edition,
        max(creation_time) as seen_time
    from {{ ref('int_jobs') }}
    where reservation_id is not null and edition is not null
    group by all
    union all
    select
        region,
        reservation_id,
        recorded_edition as edition,
        period_start as seen_time
    from {{ ref('int_held_periods') }}
    where reservation_id is not null
    union all
    select
        region,
        reservation_id,
        edition,
        max(change_timestamp) as seen_time
    from {{ ref('int_reservation_changes') }}
    group by all
)

select
    region,
    lower(reservation_id) as reservation_key,
    lower(max_by(edition, (seen_time, edition))) as edition
from sightings
where {{ slotbook.edition_sku('edition') }} != 'unknown_edition'
group by all
