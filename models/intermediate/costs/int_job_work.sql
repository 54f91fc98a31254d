-- What each job is charged for: its own bytes and slot time, and whether it pays by the byte, by slots or not at all.
with

scripts as (
    select * from {{ ref('int_scripts') }}
),

-- These have one row per key already. Grouping proves it, so a join that the reader does not need is skipped.
repeats as (
    select
        job_key,
        min(query_hash) as query_hash
    from {{ ref('int_unhashed_repeats') }}
    group by job_key
),

full_names as (
    select
        label,
        min(dbt_model) as dbt_model
    from {{ ref('int_dbt_model_labels') }}
    group by label
),

model_prices as (
    select
        model_type,
        max(price_multiple) as price_multiple
    from {{ ref('model_types') }}
    group by model_type
),

-- The text is read ahead of the joins, so that they carry it only for a reader who asks for it.
jobs as (
    select
        *,
        {{ slotbook.query_opening('query') }} as query_opening,
        {{ slotbook.bi_tool_of('job_id', 'labels', 'query') }} as bi_tool
    from {{ ref('int_jobs') }}
    where {{ slotbook.may_touch_chosen_hours('timeline_from', 'timeline_to') }}
),

own_parts as (
    select
        jobs.job_key,
        jobs.region,
        jobs.project_id,
        jobs.job_id,
        jobs.parent_job_id,
        jobs.user_email,
        jobs.job_type,
        jobs.statement_type,
        jobs.creation_time,
        jobs.start_time,
        jobs.query,
        jobs.query_opening,
        jobs.is_query_truncated,
        jobs.referenced_tables,
        jobs.source_tables,
        jobs.destination_table,
        jobs.total_slot_ms,
        jobs.end_time,
        jobs.timeline_from,
        jobs.timeline_to,
        jobs.cache_hit,
        jobs.is_redacted,
        jobs.has_reservation_column,
        jobs.has_statement_type_column,
        jobs.last_observed_time,
        jobs.model_type,
        -- Audit logs have no flag for a continuous query, but nothing else may write to Pub/Sub or run for a day.
        coalesce(
            jobs.continuous,
            jobs.continuous_query_info.output_watermark is not null
            or array_contains(jobs.feature_traces, 'EXPORT DATA to Pub/Sub')
            or (
                jobs.statement_type in ('INSERT', 'EXPORT_DATA')
                and jobs.last_observed_time > jobs.start_time + interval '1' day
            ),
            false
        ) as is_continuous,
        coalesce(jobs.is_spark, false) as is_spark,
        coalesce(jobs.state in ('PENDING', 'RUNNING'), false) as is_unfinished,
        coalesce(jobs.error_result.reason, case when jobs.error_result.message is not null then 'unknown' end)
            as error_reason,
        {{ slotbook.query_hash_of('jobs', 'repeats.query_hash') }} as query_hash,
        coalesce(jobs.reservation_id = 'default-pipeline', false) as is_in_default_pipeline,
        coalesce(scripts.has_unlinked_children, false) as has_unlinked_children,
        -- A script's own record names no reservation, even when its children ran in one.
        coalesce(nullif(jobs.reservation_id, 'default-pipeline'), scripts.children_reservation_id) as reservation_id,
        coalesce(jobs.edition, scripts.children_edition) as edition,
        -- SCRIPTS: a script's totals include its children's, so it keeps only what its loaded children leave of them.
        not {{ slotbook.is_not_script('jobs.statement_type') }} or coalesce(scripts.has_children, false) as is_script,
        coalesce(scripts.has_children, false) as has_children,
        jobs.total_bytes_billed - least(coalesce(scripts.children_billed_bytes, 0), jobs.total_bytes_billed)
            as billed_bytes,
        jobs.total_slot_ms - least(coalesce(scripts.children_slot_ms, 0), jobs.total_slot_ms) as slot_ms,
        case
            when parents.job_key is null then jobs.labels
            else
                concat(jobs.labels, filter(
                    parents.labels,
                    {{ slotbook.each('inherited') }}
                    not array_contains({{ slotbook.label_keys('jobs.labels') }}, inherited.key)
                ))
        end as labels,
        coalesce(jobs.comment_dbt_model, parents.comment_dbt_model) as comment_dbt_model,
        coalesce(jobs.label_dbt_model, parents.label_dbt_model) as label_dbt_model,
        coalesce(jobs.bi_tool, parents.bi_tool) as bi_tool
    from jobs
    left join repeats on jobs.job_key = repeats.job_key
    left join scripts on jobs.job_key = scripts.job_key
    left join scripts as parents
        on jobs.parent_job_id = parents.job_id and jobs.project_id = parents.project_id and jobs.region = parents.region
),

judged as (
    select
        *,
        -- A Spark procedure pays for Enterprise slots as it goes, whatever its project pays for queries.
        is_spark
        or reservation_id is not null
        or (is_script and {{ slotbook.edition_sku('edition') }} != 'unknown_edition') as is_on_slots,
        coalesce(
            job_type in ('LOAD', 'EXTRACT', 'COPY')
            or (is_in_default_pipeline and billed_bytes is null)
            or cache_hit
            -- A cancelled job is charged, and so are the statements that a failed script finished.
            or (error_reason != 'stopped' and not is_script),
            false
        ) as is_free_on_demand,
        case
            when not has_reservation_column then 'no_reservation_id_column'
            when not has_statement_type_column then 'no_statement_type_column'
            when has_unlinked_children then 'unlinked_children'
            when is_redacted and billed_bytes is null and reservation_id is null then 'redacted'
        end as unknown_model_reason
    from own_parts
    -- What is left of a script is the work of children that were never loaded.
    where not has_children or billed_bytes > 0 or slot_ms > 0
)

select
    job_key,
    region,
    project_id,
    job_id,
    parent_job_id,
    user_email,
    job_type,
    statement_type,
    creation_time,
    {{ slotbook.billing_date('last_observed_time') }} as billing_date,
    case
        when unknown_model_reason is not null then null
        when is_on_slots then 'capacity'
        when is_free_on_demand then 'free'
        else 'on_demand'
    end as pricing_model,
    case when not is_spark then reservation_id end as reservation_id,
    case when is_spark then 'ENTERPRISE' else edition end as edition,
    is_script,
    is_spark,
    not is_on_slots and (is_in_default_pipeline or coalesce(job_type in ('LOAD', 'EXTRACT', 'COPY'), false))
        as is_shared_pool,
    -- With unlinked children, any part of the script's totals may be in the store already.
    case when not has_unlinked_children then slot_ms end as slot_ms,
    total_slot_ms,
    case when not has_unlinked_children then billed_bytes end as billed_bytes,
    case
        when is_spark or has_unlinked_children or not has_statement_type_column then null
        when is_free_on_demand then 0
        when is_unfinished then null
        -- A model of unknown type is taken to be of the dearest.
        when statement_type = 'CREATE_MODEL' then billed_bytes * coalesce(model_prices.price_multiple, 50)
        else billed_bytes
    end as chargeable_bytes,
    case
        when unknown_model_reason is not null then unknown_model_reason
        -- Statements that scan nothing report no slot time, so its absence counts only where there was work.
        when is_on_slots
            then
                case
                    when slot_ms is not null or billed_bytes = 0 or cache_hit or error_reason is not null then null
                    when is_unfinished then 'unfinished'
                    when coalesce(job_type, 'QUERY') != 'COPY' then 'no_slot_time'
                end
        when is_free_on_demand then null
        when is_unfinished then 'unfinished'
        when billed_bytes is null then 'hidden_bytes'
    end as unpriced_reason,
    case
        when is_spark then 'spark_procedure'
        when is_script and (billed_bytes > 0 or slot_ms > 0) then 'children_not_loaded'
        when is_on_slots or is_free_on_demand then null
        when statement_type = 'CREATE_MODEL' and model_prices.price_multiple is null then 'model_type_unknown'
        when error_reason = 'stopped' then 'cancelled'
    end as estimate_reason,
    error_reason,
    labels,
    coalesce(comment_dbt_model, full_names.dbt_model, label_dbt_model) as dbt_model,
    bi_tool,
    query_hash,
    query,
    query_opening,
    is_query_truncated,
    referenced_tables,
    source_tables,
    destination_table,
    start_time,
    is_unfinished,
    is_continuous,
    judged.model_type,
    end_time,
    cache_hit,
    timeline_from,
    timeline_to
from judged
left join full_names on judged.label_dbt_model = full_names.label
left join model_prices on judged.model_type = model_prices.model_type
