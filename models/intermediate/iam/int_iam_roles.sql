{{ config(materialized='table') }}

select
    batch,
    file,
    position,
    role,
    case when is_disabled then {{ slotbook.missing_value(['string']) }} else permissions end as permissions,
    problem
from {{ ref('stg_iam__roles') }}
qualify
    problem is not null
    or row_number() over (
        partition by role, problem order by observed_time desc, batch desc, file desc, position desc
    ) = 1
