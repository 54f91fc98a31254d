{% set costliest_day = '(paid_work.used_nanos, project_id, user_email)' %}
{% set top_count = slotbook.session_value('slotbook_top_queries', 'int') %}
{% set subtotals -%}
    cast(sum(cost_nanos) as bigint) as cost_nanos,
    cast(sum(used_nanos) as bigint) as used_nanos,
    cast(sum(estimated_nanos) as bigint) as estimated_nanos,
    cast(sum(job_count) as bigint) as job_count,
    cast(sum(unpriced_job_count) as bigint) as unpriced_job_count,
    cast(sum(slot_ms) as bigint) as slot_ms,
    cast(sum(billed_bytes) as bigint) as billed_bytes,
    bool_or(has_unknown_slots) as has_unknown_slots
{%- endset %}
{% set sums -%}
    {{ slotbook.from_nanos('sum(cost_nanos)') }} as cost,
    {{ slotbook.use_totals_of_charges() }},
    {{ slotbook.sum_of_nanos('cost_nanos', "pricing_model = 'on_demand'") }} as on_demand_cost,
    {{ slotbook.sum_of_nanos('used_nanos', "pricing_model = 'capacity'") }} as used_capacity_cost,
    {{ slotbook.sum_of_nanos('estimated_nanos') }} as estimated_cost,
    coalesce(bool_or(has_unknown_slots), false) as has_unknown_slots,
    cast(coalesce(sum(job_count), 0) as bigint) as job_count,
    cast(coalesce(sum(unpriced_job_count), 0) as bigint) as unpriced_job_count,
    cast(coalesce(sum(case when error_reason is not null then job_count end), 0) as bigint) as failed_job_count,
    count(distinct case when job_count > 0 then billing_date end) as active_day_count,
    cast(sum(slot_ms) as bigint) as slot_ms,
    cast(sum(billed_bytes) as bigint) as billed_bytes
{%- endset %}

with

-- The ledger is read once, and every dimension comes from this step.
work as (
    select
        *,
        estimate_reason in ('held_slots_unknown', 'used_more_than_held') as has_unknown_slots,
        -- Jobs with neither hash nor text are grouped by who ran them.
        {{ slotbook.hash_of([
            'query_hash',
            'case when query_hash is null then project_id end',
            'case when query_hash is null then user_email end',
        ]) }} as query_key
    from {{ ref('int_owner_work') }}
    where {{ slotbook.is_in_period('billing_date') }}
),

days as (
    select
        billing_date,
        region,
        owner,
        pricing_model,
        error_reason,
        case when error_reason is not null then project_id end as failing_project_id,
        {{ subtotals }}
    from work
    group by all
),

named as (
    select
        days.*,
        dimensions.dimension,
        case dimensions.dimension
            when 'day' then cast(days.billing_date as string)
            when 'region' then days.region
            when 'owner' then days.owner
            when 'error_reason' then days.error_reason
        end as name,
        case when dimensions.dimension = 'error_reason' then days.failing_project_id end as project_id
    from days
    cross join (values ('day'), ('region'), ('owner'), ('error_reason')) as dimensions (dimension)
),

parts as (
    select
        dimension,
        name,
        {{ sums }},
        project_id
    from named
    where name is not null
    group by dimension, name, project_id
    {% for dimension, column in (('user', 'user_email'), ('project', 'work.project_id')) %}
        union all
        select
            '{{ dimension }}' as dimension,
            coalesce(nullif({{ column }}, ''), '(unallocated)') as name,
            {{ sums }},
            null as project_id
        from work
        where not is_idle
        group by name
    {% endfor %}
    union all
    select
        'total' as dimension,
        null as name,
        {{ sums }},
        null as project_id
    from days
),

-- There can be as many queries as jobs. With slotbook_top_queries set, one sum each tells which are worth the rest.
owners_queries as (
    select
        owner as counted_for,
        query_key,
        cast(sum(used_nanos) as bigint) as used_nanos
    from work
    where {{ top_count }} is not null and cost_nanos > 0 and not is_idle
    group by owner, query_key
),

rivals as (
    select * from owners_queries
    union all
    select
        cast(null as string) as counted_for,
        query_key,
        cast(sum(used_nanos) as bigint) as used_nanos
    from owners_queries
    group by query_key
),

leaders as (
    select
        counted_for,
        used_nanos
    from rivals
    qualify row_number() over (partition by counted_for order by used_nanos desc) <= {{ top_count }}
),

bars as (
    select
        counted_for,
        min(used_nanos) as least_nanos
    from leaders
    group by counted_for
),

contenders as (
    select rivals.query_key
    from rivals
    inner join bars on rivals.counted_for is not distinct from bars.counted_for
    where rivals.used_nanos >= bars.least_nanos
),

query_days as (
    select
        billing_date,
        region,
        owner,
        pricing_model,
        project_id,
        user_email,
        query_hash,
        dbt_model,
        error_reason,
        {{ subtotals }},
        max(sample_job_key) as sample_job_key
    from work
    where not is_idle and ({{ top_count }} is null or query_key in (select contenders.query_key from contenders))
    group by all
),

-- Each piece of work counts once for everyone, and once for its owner.
paid_work as (
    select
        *,
        explode({{ slotbook.array_of(['cast(null as string)', 'owner']) }}) as counted_for
    from query_days
    where cost_nanos > 0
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
qualify dimension not in ('query', 'owner_query') or coalesce(cost_rank <= {{ top_count }}, true)
