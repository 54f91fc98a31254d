with shares as (
    select
        dimension,
        sum(cost) as cost,
        sum(used_cost) as used_cost
    from {{ ref('costs_by_owner') }}
    group by dimension
    union all
    select
        'job' as dimension,
        coalesce(sum(cost), 0) + (select sum(daily.idle_cost) from {{ ref('daily_costs') }} as daily) as cost,
        sum(used_cost) as used_cost
    from {{ ref('job_costs') }}
)

select dimension from shares
where cost != (select sum(daily.cost) from {{ ref('daily_costs') }} as daily)
    or used_cost != (select sum(daily.used_cost) from {{ ref('daily_costs') }} as daily)
