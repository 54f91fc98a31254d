{% set costliest_day = '(paid_work.used_cost, project_id, user_email)' %}
{% set sums %}
    sum(cost) as cost,
    {{ slotbook.use_totals() }},
    coalesce(sum(cost) filter (where pricing_model = 'on_demand'), 0) as on_demand_cost,
    coalesce(sum(used_cost) filter (where pricing_model = 'capacity'), 0) as used_capacity_cost,
    coalesce(sum(estimated_cost), 0) as estimated_cost,
    cast(coalesce(sum(job_count), 0) as bigint) as job_count,
    cast(coalesce(sum(unpriced_job_count), 0) as bigint) as unpriced_job_count,
    cast(coalesce(sum(job_count) filter (where error_reason is not null), 0) as bigint) as failed_job_count,
    count(distinct case when job_count > 0 then billing_date end) as active_day_count,
    cast(sum(slot_ms) as bigint) as slot_ms,
    cast(sum(billed_bytes) as bigint) as billed_bytes
{% endset %}

with

-- The ledger is read once, and every dimension comes from this step.
work as (
    select
        *,
        {{ slotbook.owner_or_nobody("nullif(user_email, '')") }} as user_name,
        {{ slotbook.owner_or_nobody("nullif(project_id, '')") }} as project_name
    from {{ ref('int_owner_work') }}
    where {{ slotbook.is_in_period('billing_date') }}
),

parts as (
    select
        case
            when grouping(error_reason) = 0 then 'error_reason'
            when grouping(billing_date) = 0 then 'day'
            when grouping(region) = 0 then 'region'
            when grouping(owner) = 0 then 'owner'
            when grouping(user_name) = 0 then 'user'
            when grouping(project_name) = 0 then 'project'
            else 'total'
        end as dimension,
        coalesce(error_reason, cast(billing_date as string), region, owner, user_name, project_name) as name,
        cast(null as string) as owner,
        {{ sums }},
        project_id,
        cast(null as string) as user_email,
        cast(null as bigint) as user_count,
        cast(null as string) as dbt_model,
        cast(null as bigint) as sample_job_key
    from work
    group by grouping sets (
        (), (billing_date), (region), (work.owner), (user_name), (project_name), (error_reason, project_id)
    )
),

-- Each piece of work counts once for everyone, and once for its owner.
paid_work as (
    select
        *,
        explode({{ slotbook.array_of(['cast(null as string)', 'owner']) }}) as counted_for
    from work
    where cost > 0 and not is_idle
),

queries as (
    select
        case when counted_for is null then 'query' else 'owner_query' end as dimension,
        query_hash as name,
        counted_for as owner,
        {{ sums }},
        max_by(project_id, {{ costliest_day }}) as project_id,
        max_by(user_email, {{ costliest_day }}) filter (where user_email is not null) as user_email,
        count(distinct user_email) as user_count,
        max(dbt_model) as dbt_model,
        max_by(sample_job_key, (billing_date, sample_job_key))
        filter (where sample_job_key is not null and query_hash is not null) as sample_job_key
    from paid_work
    -- Jobs with neither hash nor text are grouped by who ran them.
    group by
        counted_for,
        query_hash,
        case when query_hash is null then paid_work.project_id end,
        case when query_hash is null then paid_work.user_email end
),

every_row as (
    select * from parts
    where case
            when dimension = 'error_reason' then name is not null
            when dimension in ('user', 'project') then name != '(idle)'
            else true
        end
    union all
    select * from queries
)

select
    every_row.*,
    {{ slotbook.folder_name_of("case when dimension = 'owner' then every_row.name end", slotbook.chargeback_by()) }}
        as folder_name,
    -- Free jobs cost 0, which must not pass for the cost of the unpriced ones beside them.
    unpriced_job_count > 0 and coalesce(cost, 0) = 0 as is_unpriced,
    row_number() over (
        partition by dimension, owner
        order by used_cost desc nulls last, job_count desc, name asc nulls last, project_id asc, user_email asc
    ) as cost_rank,
    count(*) over (partition by dimension, owner) as peer_count
from every_row
