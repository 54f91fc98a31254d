with

history as (
    select
        {{ slotbook.billing_date('min(first_creation_time)') }} as first_day,
        {{ slotbook.billing_date('max(last_creation_time)') }} as last_day
    from {{ ref('int_project_regions') }}
),

named as (
    select
        charges.*,
        dimensions.dimension,
        case dimensions.dimension
            when 'project' then charges.project_id
            when 'user' then charges.user_email
            when 'query' then charges.query_hash
            when 'dbt_model' then charges.dbt_model
            when 'reservation'
                then coalesce(charges.reservation_id, case when charges.is_spark then '(spark)' else '(on demand)' end)
        end as known_name
    from {{ ref('int_ledger') }} as charges
    cross join (values ('project'), ('user'), ('query'), ('dbt_model'), ('reservation')) as dimensions (dimension)
),

days as (
    select
        dimension,
        {{ slotbook.owner_or_nobody('known_name') }} as name,
        billing_date,
        bool_or(pricing_model = 'capacity' and not is_spark) as has_slots,
        {{ slotbook.cost_totals() }}
    from named
    group by all
),

-- Each day counts twice: in its own period, and as the period before the next. What stopped then shows too.
compared as (
    select
        days.*,
        periods.period,
        sides.shift = 0 as is_current,
        cast(case periods.period
            when 'day' then date_trunc('day', days.billing_date) + sides.shift * interval '1' day
            when 'week' then date_trunc('week', days.billing_date) + sides.shift * interval '7' day
            when 'month' then date_trunc('month', days.billing_date) + sides.shift * interval '1' month
        end as date) as period_start
    from days
    cross join (values ('day'), ('week'), ('month')) as periods (period)
    cross join (values (0), (1)) as sides (shift)
),

totals as (
    select
        period,
        period_start,
        dimension,
        name,
        coalesce(sum(cost) filter (where is_current), 0) as cost,
        coalesce(sum(cost) filter (where not is_current), 0) as previous_cost,
        cast(coalesce(sum(job_count) filter (where is_current), 0) as bigint) as job_count,
        cast(coalesce(sum(job_count) filter (where not is_current), 0) as bigint) as previous_job_count,
        sum(estimated_cost) as estimated_cost,
        cast(sum(unpriced_job_count) as bigint) as unpriced_job_count,
        coalesce(sum(used_cost) filter (where is_current), 0) as used_cost,
        coalesce(sum(used_cost) filter (where not is_current), 0) as previous_used_cost,
        bool_or(has_slots) as has_slots
    from compared
    group by period, period_start, dimension, name
),

gaps as (
    select
        period,
        cast(case period
            when 'day' then date_trunc('day', last_date)
            when 'week' then date_trunc('week', last_date)
            when 'month' then date_trunc('month', last_date)
        end as date) as period_start,
        min(case when gap = 'jobs' then detail end) as jobs_gap,
        min(case when gap = 'held_slots' then detail end) as slots_gap
    from {{ ref('period_gaps') }}
    where period in ('day', 'week', 'month')
    group by all
),

in_history as (
    select
        totals.*,
        case totals.period
            when 'day' then true
            when 'week'
                then totals.period_start - 7 >= history.first_day and totals.period_start + 6 <= history.last_day
            when 'month'
                then
                    totals.period_start - interval '1' month >= history.first_day
                    and totals.period_start + interval '1' month <= history.last_day + 1
        end as is_covered
    from totals
    cross join history
    where totals.period_start > history.first_day and totals.period_start <= history.last_day
),

judged as (
    select
        in_history.*,
        case
            when not in_history.is_covered then 'The history does not cover both periods whole.'
            when gaps.jobs_gap is not null then gaps.jobs_gap
            -- On-demand work costs the same whatever is known of the slots.
            when in_history.has_slots then gaps.slots_gap
        end as partial_reason
    from in_history
    left join gaps on in_history.period = gaps.period and in_history.period_start = gaps.period_start
)

select
    period,
    period_start,
    dimension,
    name,
    cost,
    previous_cost,
    job_count,
    previous_job_count,
    estimated_cost,
    unpriced_job_count,
    cost - previous_cost as cost_change,
    partial_reason is not null as is_partial,
    partial_reason,
    used_cost,
    previous_used_cost,
    used_cost - previous_used_cost as used_cost_change,
    cost - used_cost as unused_cost,
    previous_cost - previous_used_cost as previous_unused_cost,
    (cost - previous_cost) - (used_cost - previous_used_cost) as unused_cost_change
from judged
