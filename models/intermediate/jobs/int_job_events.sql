{{ config(materialized='appended') }}

{%- set has_arrived = slotbook.has_arrived() %}
{#- Each model, and the kinds of record that it reads. Planning one that has none would slow every load. #}
{%- set kinds_read = {
    'stg_exports__jobs': 'job_export*', 'int_timeline_events': 'timeline_exports', 'stg_rest__jobs': 'rest_jobs',
    'stg_audit__jobs': 'audit_*',
} %}
{%- set sources = [] %}
{%- for name, kinds in kinds_read.items() if slotbook.is_growing() %}
    {%- do sources.append(name) if slotbook.archive_holds('*/' ~ kinds ~ '/*.parquet') %}
{%- endfor %}

with arrived as (
    {% for source_model in sources or kinds_read -%}
        select * from {{ ref(source_model) }}
        where {{ has_arrived }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

classified as (
    select
        *,
        case when {{ slotbook.may_name_a_feature('query') }} then {{ slotbook.bare_code('query') }} end as code,
        -- A REST configuration leaves `continuous` out when it is false. Other records may just lack the field.
        coalesce(continuous, (source != 'rest' or query is null) and {{ slotbook.may_be_continuous() }}) as may_run_on
    from arrived
),

judged as (
    select
        {{ slotbook.all_columns_except(['problem']) }},
        coalesce(problem, {{ slotbook.job_problem('may_run_on') }}) as problem
    from classified
),

-- The latest time in the record of an unfinished job. Samples and stages may be wild, and wild ones do not count.
observed as (
    select
        *,
        case
            when problem is null and end_time is null
                then array_max(filter(
                        concat(
                            {{ slotbook.array_of([
                                'unix_millis(creation_time)', 'unix_millis(start_time)', 'unix_millis(observed_time)',
                            ]) }},
                            transform(
                                timeline,
                                {{ slotbook.each('point') }} unix_millis(start_time)
                                + case when point.elapsed_ms between 0 and 1e12 then point.elapsed_ms end
                            ),
                            transform(job_stages, {{ slotbook.each('stage') }} greatest(stage.start_ms, stage.end_ms))
                        ),
                        {{ slotbook.each('seen_ms') }} seen_ms
                        <= unix_millis(creation_time + {{ slotbook.longest_job_days('may_run_on') }} * interval '1' day)
                    ))
        end as observed_ms
    from judged
)

select
    {{ slotbook.job_key(slotbook.region_name('region'), 'project_id', 'job_id') }} as job_key,
    {{ slotbook.region_name('region') }} as region,
    {% for name in slotbook.job_columns() if name not in ['state', 'error_result'] -%}
        {{ name }},
    {% endfor -%}
    coalesce(upper(state), case when end_time is not null then 'DONE' end) as state,
    -- A CSV with a column for each field spells "no error" as an error whose fields are all empty.
    case
        when coalesce(error_result.reason, error_result.message, error_result.location) is not null then error_result
    end as error_result,
    child_job_count,
    source_tables,
    coalesce(is_query_truncated, false) as is_query_truncated,
    coalesce(is_spark, false) as is_spark,
    -- A text can be 1 MB long, so what later steps need of it is taken here, once.
    case when is_query_truncated is not true then {{ slotbook.query_text_hash('query') }} end as query_text_hash,
    {{ slotbook.dbt_model_in_comment('query') }} as comment_dbt_model,
    {{ slotbook.dbt_model_label('labels') }} as label_dbt_model,
    case when statement_type = 'CREATE_MODEL' then coalesce(model_type, {{ slotbook.model_type_in('query') }}) end
        as model_type,
    concat(
        feature_traces,
        {{ slotbook.features_named_in('code') }},
        {{ slotbook.names_where({
            'a materialized view that its text does not name': 'array_size(referenced_tables) > 0
                and is_query_truncated is not true and ' ~ slotbook.uses_unnamed_view('query', 'materialized_view_statistics'),
        }) }}
    ) as feature_traces,
    coalesce(end_time, timestamp_millis(observed_ms)) as last_observed_time,
    date_trunc('second', creation_time) as timeline_from,
    coalesce(end_time, timestamp_millis(observed_ms)) as timeline_to,
    coalesce(has_reservation_column, true) as has_reservation_column,
    coalesce(has_statement_type_column, true) as has_statement_type_column,
    coalesce(is_redacted, false) as is_redacted,
    write_disposition,
    ddl_operation,
    coalesce(has_table_list, source != 'timeline_export') and is_redacted is not true as has_table_list,
    source,
    batch,
    file,
    position,
    problem
from observed
