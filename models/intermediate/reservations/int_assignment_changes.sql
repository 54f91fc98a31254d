{{ config(materialized='table') }}

with history as (
    {{ slotbook.change_history(ref('stg_exports__assignments'), 'assignments', 'assignment_id') }}
)

select
    *,
    -- The reservation `none` puts its assignee on demand.
    {{ slotbook.reservation_id_of('project_id', 'region', "nullif(reservation_name, 'none')") }} as reservation_id
from history
