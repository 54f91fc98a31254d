{{ config(materialized='table') }}

select
    split_uid,
    max(piece_count) as piece_count,
    count(*) as loaded_piece_count
from {{ ref('stg_audit__pieces') }}
where not is_complete
group by split_uid
