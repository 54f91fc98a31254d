{{ config(materialized='table') }}

with history as (
    {{ slotbook.change_history(ref('stg_exports__reservations'), 'reservations', 'reservation_name') }}
)

select
    *,
    {{ slotbook.reservation_id_of('project_id', 'region', 'reservation_name') }} as reservation_id
from history
