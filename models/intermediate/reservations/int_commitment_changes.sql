{{ config(materialized='table') }}

with history as (
    {{ slotbook.change_history(ref('stg_exports__commitments'), 'commitments', 'capacity_commitment_id') }}
)

select
    *,
    -- CAPACITY_COMMITMENTS has no dates, but an earlier record may.
    max(commitment_end_time) over (partition by region, project_id, capacity_commitment_id order by change_timestamp)
        as known_end_time
from history
