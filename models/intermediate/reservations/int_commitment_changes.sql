{{ config(materialized='table') }}

{{ slotbook.change_history(ref('stg_exports__commitments'), 'commitments', 'capacity_commitment_id') }}
