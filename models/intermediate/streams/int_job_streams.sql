{{ config(materialized=slotbook.answer_materialization()) }}

with

-- Of an unfinished job, only the slot time that its samples or imported seconds show has a known shape.
unfinished as (
    select
        job_key,
        array_max(transform(
            timeline,
            {{ slotbook.each('point') }} case when point.elapsed_ms is not null then point.total_slot_ms end
        )) as sampled_slot_ms
    from {{ ref('int_jobs') }}
    where state in ('PENDING', 'RUNNING')
),

observed as (
    select
        unfinished.job_key,
        greatest(max(unfinished.sampled_slot_ms), cast(sum(seconds.period_slot_ms) as bigint)) as slot_ms
    from {{ ref('int_imported_job_seconds') }} as seconds
    -- The first table streams through the join, and the second is held.
    right join unfinished on seconds.job_key = unfinished.job_key and seconds.is_imported  -- noqa: CV08
    group by unfinished.job_key
),

jobs as (
    select
        jobs.job_key,
        jobs.region,
        jobs.project_id,
        case
            when jobs.is_continuous then 'CONTINUOUS'
            when jobs.is_shared_pool or jobs.job_type in ('LOAD', 'EXTRACT', 'COPY') then 'PIPELINE'
            when jobs.statement_type = 'LOAD_DATA' then 'PIPELINE'
            when jobs.statement_type = 'CREATE_MODEL'
                and regexp_like(jobs.model_type, '^(AUTOENCODER|AUTOML|BOOSTED_TREE|DNN|RANDOM_FOREST)')
                then 'ML_EXTERNAL'
            -- Only their ids tell BigQuery's own jobs. Those that build an index have no statement.
            when contains(jobs.job_id, 'search_index')
                and (jobs.statement_type is null or left(jobs.job_id, 12) = 'search_index')
                then 'BACKGROUND'
            -- Airflow's ids hold the names that people gave their tasks.
            when left(jobs.job_id, 8) = 'airflow_' then 'QUERY'
            when contains(jobs.job_id, 'cdc_background') or contains(jobs.job_id, 'metadata_cache_refresh')
                or contains(jobs.job_id, 'fine_grained_mutation_garbage_collection')
                then 'BACKGROUND'
            else 'QUERY'
        end as assignment_type,
        {{ slotbook.reservation_in_one_case('jobs.reservation_id') }} as reservation_id,
        workloads.workload,
        workloads.workload_field,
        case when workloads.workload_field = 'user' then jobs.user_email end as principal,
        jobs.reservation_id as recorded_reservation_id,
        jobs.job_id,
        jobs.statement_type,
        jobs.creation_time,
        jobs.start_time,
        jobs.billing_date,
        jobs.pricing_model,
        jobs.is_script,
        jobs.is_spark,
        jobs.is_shared_pool,
        jobs.is_unfinished,
        jobs.slot_ms,
        jobs.billed_bytes,
        jobs.chargeable_bytes,
        jobs.unpriced_reason,
        case when observed.job_key is not null then greatest(observed.slot_ms, 0) end as observed_slot_ms,
        observed.job_key is not null and observed.slot_ms is null as is_shapeless
    from {{ ref('int_job_work') }} as jobs
    left join observed on jobs.job_key = observed.job_key
    -- With no rules the condition is a constant, and the join is skipped.
    left join {{ ref('int_job_workloads') }} as workloads
        on jobs.job_key = workloads.job_key and {{ slotbook.has_workload_rules() }}
)

select
    *,
    {{ slotbook.stream_name() }} as stream_name
from jobs
