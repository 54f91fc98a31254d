with

-- The ledger is read once, and all three dimensions come from this much smaller step.
daily_work as (
    select
        billing_date,
        region,
        pricing_model,
        project_id,
        user_email,
        query_hash,
        dbt_model,
        bi_tool,
        error_reason,
        {{ slotbook.cost_totals() }}
    from {{ ref('int_charges') }}
    where not is_idle and {{ slotbook.is_in_period('billing_date') }}
    group by all
),

queries as (
    select
        query_hash,
        sum(cost) as cost,
        sum(job_count) as job_count,
        sum(slot_ms) as slot_ms,
        sum(billed_bytes) as billed_bytes,
        max_by(project_id, (daily_work.used_cost, project_id)) as project_id,
        max_by(user_email, (daily_work.used_cost, user_email)) filter (where user_email is not null) as user_email,
        count(distinct user_email) as user_count,
        max(dbt_model) as dbt_model,
        {{ slotbook.use_totals() }}
    from daily_work
    where cost > 0
    -- Jobs with neither hash nor text are grouped by who ran them.
    group by
        query_hash,
        case when query_hash is null then daily_work.project_id end,
        case when query_hash is null then daily_work.user_email end
),

failures_by_project as (
    select
        error_reason,
        project_id,
        sum(cost) as cost,
        sum(job_count) as job_count,
        sum(slot_ms) as slot_ms,
        sum(billed_bytes) as billed_bytes,
        {{ slotbook.use_totals() }}
    from daily_work
    where error_reason is not null
    group by error_reason, project_id
)

select
    'query' as dimension,
    query_hash as name,
    cost,
    cast(job_count as bigint) as job_count,
    cast(slot_ms as bigint) as slot_ms,
    cast(billed_bytes as bigint) as billed_bytes,
    project_id,
    user_email,
    user_count,
    dbt_model,
    used_cost,
    unused_cost
from queries
union all
select
    'error_reason' as dimension,
    error_reason as name,
    sum(cost) as cost,
    cast(sum(job_count) as bigint) as job_count,
    cast(sum(slot_ms) as bigint) as slot_ms,
    cast(sum(billed_bytes) as bigint) as billed_bytes,
    max_by(project_id, (job_count, project_id)) as project_id,
    null as user_email,
    null as user_count,
    null as dbt_model,
    {{ slotbook.use_totals() }}
from failures_by_project
group by error_reason
union all
select
    'bi_tool' as dimension,
    bi_tool as name,
    sum(cost) as cost,
    cast(sum(job_count) as bigint) as job_count,
    cast(sum(slot_ms) as bigint) as slot_ms,
    cast(sum(billed_bytes) as bigint) as billed_bytes,
    null as project_id,
    null as user_email,
    null as user_count,
    null as dbt_model,
    {{ slotbook.use_totals() }}
from daily_work
where bi_tool is not null and cost > 0
group by bi_tool
