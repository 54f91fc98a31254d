{{ config(materialized='ephemeral') }}

with claims as (
    select
        resource,
        valid_from,
        min(parent) as parent
    from {{ ref('int_hierarchy_claims') }}
    where problem is null and parent is not null
    group by resource, valid_from
),

moves as (
    select *
    from claims
    qualify parent is distinct from lag(parent) over (partition by resource order by valid_from)
)

select
    resource,
    parent,
    -- The earliest placement also covers the time before it.
    case
        when row_number() over (partition by resource order by valid_from) = 1 then {{ slotbook.beginning_of_time() }}
        else valid_from
    end as valid_from,
    coalesce(
        lead(valid_from) over (partition by resource order by valid_from), {{ slotbook.end_of_time() }}
    ) as valid_to,
    try_cast(regexp_extract(parent, '^folders/(.*)', 1) as bigint) as parent_folder_number,
    try_cast(regexp_extract(parent, '^organizations/(.*)', 1) as bigint) as parent_organization_id
from moves
