{% set costliest_day = '(paid_work.used_cost, project_id, user_email)' %}
{% set sums %}
    sum(cost) as cost,
    {{ slotbook.use_totals() }},
    coalesce(sum(cost) filter (where pricing_model = 'on_demand'), 0) as on_demand_cost,
    coalesce(sum(used_cost) filter (where pricing_model = 'capacity'), 0) as used_capacity_cost,
    coalesce(sum(estimated_cost), 0) as estimated_cost,
    coalesce(bool_or(has_unknown_slots), false) as has_unknown_slots,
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
    select * from {{ ref('int_owner_work') }}
    where {{ slotbook.is_in_period('billing_date') }}
),

named as (
    select
        work.*,
        dimensions.dimension,
        case dimensions.dimension
            when 'day' then cast(work.billing_date as string)
            when 'region' then work.region
            when 'owner' then work.owner
            when 'user' then coalesce(nullif(work.user_email, ''), '(unallocated)')
            when 'project' then coalesce(nullif(work.project_id, ''), '(unallocated)')
            when 'error_reason' then work.error_reason
        end as name,
        case when dimensions.dimension = 'error_reason' then work.project_id end as failing_project_id
    from work
    cross join (
        values ('day'), ('region'), ('owner'), ('user'), ('project'), ('error_reason')
    ) as dimensions (dimension)
    where not (work.is_idle and dimensions.dimension in ('user', 'project'))
),

parts as (
    select
        dimension,
        name,
        {{ sums }},
        failing_project_id as project_id
    from named
    where name is not null
    group by dimension, name, failing_project_id
    union all
    select
        'total' as dimension,
        null as name,
        {{ sums }},
        null as project_id
    from work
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
        {{ sums }},
        max_by(project_id, {{ costliest_day }}) as project_id,
        counted_for as owner,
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
    select
        *,
        null as owner,
        null as user_email,
        null as user_count,
        null as dbt_model,
        null as sample_job_key
    from parts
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
