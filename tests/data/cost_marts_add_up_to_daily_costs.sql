-- Each mention of a cost mart plans the ledger anew, so each is read once.
with

daily as (
    select
        sum(cost) as cost,
        sum(used_cost) as used_cost,
        sum(idle_cost) as idle_cost
    from {{ ref('daily_costs') }}
),

shares as (
    select
        dimension,
        sum(cost) as cost,
        sum(used_cost) as used_cost
    from {{ ref('costs_by_owner') }}
    group by dimension
    union all
    select
        'job' as dimension,
        coalesce(sum(cost), 0) as cost,
        sum(used_cost) as used_cost
    from {{ ref('job_costs') }}
)

select shares.dimension
from shares
cross join daily
where shares.cost + case when shares.dimension = 'job' then daily.idle_cost else 0 end != daily.cost
    or shares.used_cost != daily.used_cost
