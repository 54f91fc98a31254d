with

days as (
    select * from {{ ref('daily_costs') }}
    where {{ slotbook.is_in_period('billing_date') }}
),

totals as (
    select
        case
            when grouping(region) = 1 and grouping(billing_date) = 1 then 'total'
            when grouping(billing_date) = 1 then 'region'
            when grouping(region) = 1 then 'day'
        end as dimension,
        region,
        billing_date,
        sum(cost) as cost,
        coalesce(sum(cost) filter (where pricing_model = 'on_demand'), 0) as on_demand_cost,
        coalesce(sum(cost) filter (where pricing_model = 'capacity'), 0) as capacity_cost,
        coalesce(sum(idle_cost), 0) as idle_cost,
        coalesce(sum(estimated_cost), 0) as estimated_cost,
        coalesce(sum(estimated_cost) filter (where pricing_model = 'capacity'), 0) as estimated_capacity_cost,
        cast(coalesce(sum(job_count), 0) as bigint) as job_count,
        cast(coalesce(sum(unpriced_job_count), 0) as bigint) as unpriced_job_count,
        count(distinct case when job_count > 0 then billing_date end) as active_day_count,
        count(*) filter (where pricing_model = 'capacity') > 0 as has_slots,
        sum(used_cost) as used_cost,
        coalesce(sum(used_cost) filter (where pricing_model = 'capacity'), 0) as used_capacity_cost,
        coalesce(sum(unused_cost), 0) as unused_cost
    from days
    group by cube(region, billing_date)
),

commitments as (
    select
        region,
        max_by(state = 'ACTIVE' and action is distinct from 'DELETE', (change_timestamp, valid_to)) as is_active
    from {{ ref('int_commitment_changes') }}
    where (state is not null or action = 'DELETE')
        and {{ slotbook.billing_date('valid_from') }}
        <= coalesce({{ slotbook.chosen_day('slotbook_last_day') }}, date '9999-12-31')
    group by region, project_id, capacity_commitment_id
),

committed_regions as (
    select distinct region from commitments
    where is_active
)

select
    totals.*,
    totals.capacity_cost - totals.idle_cost as busy_cost,
    -- Free jobs cost 0, which must not pass for the cost of the unpriced ones beside them.
    totals.unpriced_job_count > 0 and coalesce(totals.cost, 0) = 0 as is_unpriced,
    case when totals.dimension = 'region' then committed_regions.region is not null end as has_commitments
from totals
left join committed_regions on totals.region = committed_regions.region
where totals.dimension is not null
