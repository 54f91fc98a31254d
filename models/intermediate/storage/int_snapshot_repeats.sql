{{ config(materialized='table') }}

-- One whole row stands for each item. A mix of two rows could count the same bytes as active and as long-term.
select
    batch,
    file,
    position
from {{ ref('int_snapshot_items') }}
qualify
    row_number() over (
        partition by snapshot_key, item_key, dropped_version
        order by known_count desc, modified_time desc nulls last, fingerprint asc, batch asc, file asc, position asc
    ) > 1
