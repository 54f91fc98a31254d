{{ config(materialized='table') }}

-- A policy on a dataset, a table or another service's resource cannot open a view.
-- A policy is replaced whole, so only the latest of each resource counts.
with policies as (
    select *
    from {{ ref('stg_iam__policies') }}
    where resource is not null or problem is not null
    qualify
        problem is not null
        or rank() over (partition by resource, problem order by observed_time desc, batch desc) = 1
)

select
    policies.batch,
    policies.file,
    policies.position,
    policies.resource,
    policies.ancestors,
    -- A version 1 policy hides a condition in the role's name.
    split_part(bindings.binding.role, '_withcond_', 1) as role,
    members.member,
    bindings.binding.condition.expression is not null or contains(bindings.binding.role, '_withcond_') as has_condition,
    policies.problem
from policies
left join lateral unnest(policies.bindings) as bindings (binding) on true
left join lateral unnest(bindings.binding.members) as members (member) on true
