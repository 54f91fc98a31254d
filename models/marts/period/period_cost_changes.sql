with

-- All history has nothing before it, so the period defaults to the last seven days with jobs.
period_end as (
    select
        coalesce({{ slotbook.chosen_day('slotbook_last_day') }}, {{ slotbook.billing_date('max(last_creation_time)') }})
            as last_day
    from {{ ref('int_project_regions') }}
),

period as (
    select
        coalesce({{ slotbook.chosen_day('slotbook_first_day') }}, last_day - 6) as first_day,
        last_day
    from period_end
),

both_periods as (
    select
        *,
        first_day - cast(1 + div(
            unix_millis(cast(last_day as timestamp)) - unix_millis(cast(first_day as timestamp)), 86400000
        ) as int) as previous_first_day
    from period
),

compared as (
    select
        {{ slotbook.owner_or_nobody("nullif(project_id, '')") }} as project,
        project_id,
        user_email,
        query_hash,
        pricing_model,
        max(dbt_model) as dbt_model,
        min(billing_date) as first_billing_date,
        cast(coalesce(sum(job_count) filter (where billing_date >= first_day), 0) as bigint) as job_count,
        {{ slotbook.sum_of_nanos('cost_nanos', 'billing_date >= first_day') }} as cost,
        {{ slotbook.sum_of_nanos('cost_nanos', 'billing_date < first_day') }} as previous_cost,
        {{ slotbook.sum_of_nanos('used_nanos', 'billing_date >= first_day') }} as used_cost,
        {{ slotbook.sum_of_nanos('used_nanos', 'billing_date < first_day') }} as previous_used_cost,
        max(sample_job_key) filter (where billing_date >= first_day) as sample_job_key
    from {{ ref('int_owner_work') }}
    cross join both_periods
    where billing_date between previous_first_day and last_day
    group by is_idle, project_id, user_email, query_hash, pricing_model
),

changes as (
    select
        case when grouping(project) = 0 then 'project' else 'total' end as dimension,
        project as name,
        null as project_id,
        null as user_email,
        null as dbt_model,
        min(first_billing_date) as first_billing_date,
        cast(coalesce(sum(job_count), 0) as bigint) as job_count,
        coalesce(sum(cost), 0) as cost,
        coalesce(sum(previous_cost), 0) as previous_cost,
        coalesce(sum(used_cost), 0) as used_cost,
        coalesce(sum(previous_used_cost), 0) as previous_used_cost,
        cast(null as bigint) as sample_job_key
    from compared
    group by rollup(project)
    union all
    -- Work in a reservation can grow into unused slots and not move the bill, so these are the queries that did.
    select
        'on_demand_query' as dimension,
        query_hash as name,
        project_id,
        user_email,
        dbt_model,
        first_billing_date,
        job_count,
        cost,
        previous_cost,
        used_cost,
        previous_used_cost,
        sample_job_key
    from compared
    where pricing_model = 'on_demand'
    union all
    -- Wherever it ran, so that a query that moved into a reservation is not taken for a new one.
    select
        'query' as dimension,
        query_hash as name,
        project_id,
        user_email,
        max(dbt_model) as dbt_model,
        min(first_billing_date) as first_billing_date,
        cast(sum(job_count) as bigint) as job_count,
        sum(cost) as cost,
        sum(previous_cost) as previous_cost,
        sum(used_cost) as used_cost,
        sum(previous_used_cost) as previous_used_cost,
        max(sample_job_key) as sample_job_key
    from compared
    where project != '(idle)'
    group by query_hash, project_id, user_email
)

select
    period.first_day,
    period.last_day,
    changes.{{ slotbook.all_columns_except(['sample_job_key']) }},
    changes.cost - changes.previous_cost as cost_change,
    changes.used_cost - changes.previous_used_cost as used_cost_change,
    changes.cost - changes.used_cost as unused_cost,
    changes.previous_cost - changes.previous_used_cost as previous_unused_cost,
    (changes.cost - changes.previous_cost) - (changes.used_cost - changes.previous_used_cost) as unused_cost_change,
    case when changes.name is not null then changes.sample_job_key end as sample_job_key
from changes
cross join period
