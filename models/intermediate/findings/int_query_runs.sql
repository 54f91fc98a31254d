{{ config(materialized='ephemeral') }}

{% set least_runs_of_a_target = 6 %}
{% set most_returns = 1 %}

-- The successful runs of each query, with the work that it is charged for. Prices play no part.
with

runs as (
    select
        job_key,
        region,
        project_id,
        statement_type,
        creation_time,
        pricing_model,
        query_hash,
        dbt_model,
        -- dbt may end the name of its scratch table with the time.
        split_part({{ slotbook.table_name_of('destination_table') }}, '__dbt_tmp', 1) as target_table,
        case when pricing_model = 'on_demand' then billed_bytes else slot_ms end as work
    from {{ ref('int_job_work') }}
    where
        (pricing_model = 'on_demand' and billed_bytes > 0 or pricing_model = 'capacity' and slot_ms > 0)
        and coalesce(job_type, 'QUERY') = 'QUERY' and error_reason is null
        and not is_script and not is_unfinished and not is_continuous
),

-- A hash changes with the query, and with a view or schema under it. What the query builds stays the same.
with_targets as (
    select
        *,
        statement_type || ' ' || coalesce(target_table, dbt_model) as target
    from runs
    where coalesce(query_hash, target_table, dbt_model) is not null
),

hash_changes as (
    select
        region,
        project_id,
        target,
        query_hash,
        query_hash != lag(query_hash) over (
            partition by region, project_id, target order by query_hash is null, creation_time, job_key
        ) as is_change
    from with_targets
    where target is not null
),

-- Hashes that follow each other are versions of one query. Hashes that keep returning are several queries.
targets_of_one_query as (
    select
        region,
        project_id,
        target
    from hash_changes
    group by region, project_id, target
    having
        count(*) >= {{ least_runs_of_a_target }}
        and count(*) filter (where is_change) - (count(distinct query_hash) - 1) <= {{ most_returns }}
)

select
    with_targets.job_key,
    with_targets.region,
    with_targets.project_id,
    with_targets.pricing_model,
    coalesce(targets_of_one_query.target, with_targets.query_hash) as query_name,
    coalesce(with_targets.dbt_model, with_targets.target_table, with_targets.query_hash) as subject,
    with_targets.query_hash,
    with_targets.creation_time,
    with_targets.work
from with_targets
left join targets_of_one_query
    on with_targets.target = targets_of_one_query.target and with_targets.project_id = targets_of_one_query.project_id
        and with_targets.region = targets_of_one_query.region
where coalesce(targets_of_one_query.target, with_targets.query_hash) is not null
