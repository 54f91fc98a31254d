{% set dimensions = {
    'project': 'charges.project_id',
    'user': 'charges.user_email',
    'query': 'charges.query_hash',
    'dbt_model': 'charges.dbt_model',
    'reservation': "coalesce(charges.reservation_id, '(on demand)')",
} %}
{% set lengths = {'day': "'1' day", 'week': "'7' day", 'month': "'1' month"} %}

with

history as (
    select
        {{ slotbook.billing_date('min(first_creation_time)') }} as first_day,
        {{ slotbook.billing_date('max(last_creation_time)') }} as last_day
    from {{ ref('int_project_regions') }}
),

days as (
    select
        dimensions.dimension,
        case
            when charges.is_idle then '(idle)'
            {%- for dimension, name in dimensions.items() %}
                when dimensions.dimension = '{{ dimension }}' then coalesce({{ name }}, '(unallocated)')
            {%- endfor %}
        end as name,
        charges.billing_date,
        bool_or(charges.pricing_model = 'capacity') as has_slots,
        {{ slotbook.cost_totals() }}
    from {{ ref('int_charges') }} as charges
    cross join
        (values ('{{ dimensions | join("'), ('") }}'))
            as dimensions (dimension)
    group by all
),

-- Each day counts twice: in its own period, and as the period before the next. What stopped then shows too.
compared as (
    select
        days.*,
        periods.period,
        sides.shift = 0 as is_current,
        cast(case periods.period
            {%- for period, length in lengths.items() %}
                when
                    '{{ period }}'
                    then date_trunc('{{ period }}', days.billing_date) + sides.shift * interval {{ length }}
            {%- endfor %}
        end as date) as period_start
    from days
    cross join
        (values ('{{ lengths | join("'), ('") }}'))
            as periods (period)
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
        bool_or(has_slots) as has_slots
    from compared
    group by period, period_start, dimension, name
),

gaps as (
    select
        period,
        cast(case period
            {%- for period in lengths %}
                when '{{ period }}' then date_trunc('{{ period }}', last_date)
            {%- endfor %}
        end as date) as period_start,
        min(case when gap = 'jobs' then detail end) as jobs_gap,
        min(case when gap = 'held_slots' then detail end) as slots_gap
    from {{ ref('int_period_gaps') }}
    where period in ('{{ lengths | join("', '") }}')
    group by all
),

judged as (
    select
        totals.*,
        case
            {%- for period, length in lengths.items() %}
                when
                    totals.period = '{{ period }}' and (
                        totals.period_start - interval {{ length }} < history.first_day
                        or totals.period_start + interval {{ length }} > history.last_day + interval '1' day
                    )
                    then 'The history does not cover both periods whole.'
            {%- endfor %}
            when gaps.jobs_gap is not null then gaps.jobs_gap
            -- On-demand work costs the same whatever is known of the slots.
            when totals.has_slots then gaps.slots_gap
        end as partial_reason
    from totals
    cross join history
    left join gaps on totals.period = gaps.period and totals.period_start = gaps.period_start
    where totals.period_start > history.first_day and totals.period_start <= history.last_day
)

select
    {{ slotbook.all_columns_except(['has_slots', 'partial_reason']) }},
    cost - previous_cost as cost_change,
    partial_reason is not null as is_partial,
    partial_reason
from judged
