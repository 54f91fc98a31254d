{{ config(
    materialized='appended',
    partition_by=slotbook.partitions(['batch', 'partition_date']),
    pre_hook='{{ slotbook.forget_touched_jobs() }}',
    post_hook='{{ slotbook.note_jobs_seen() }}',
) }}

{%- set columns = slotbook.job_columns() %}
{%- set times = ['creation_time', 'start_time', 'end_time'] %}
{%- set never_change = [
    'creation_time', 'start_time', 'project_number', 'folder_numbers', 'user_email', 'principal_subject', 'job_type',
    'statement_type', 'priority', 'labels', 'parent_job_id', 'session_info', 'transaction_id',
    'job_creation_reason', 'continuous', 'query_dialect',
] %}
{#- These can take megabytes, so the merge picks the record that has the best one, and joins the value afterwards. #}
{%- set bulky = ['query', 'job_stages', 'timeline'] %}
{%- set is_near = slotbook.is_created_near('seen_again') %}

with seen_again as (
    select * from {{ ref('int_jobs_seen_again') }}
    where {{ slotbook.has_arrived() }}
),

jobs_to_merge as (
    select
        job_key,
        region,
        project_id,
        job_id,
        max({{ slotbook.progress_of('state') }}) as best_progress,
        max(batch) as last_batch,
        max(last_observed_time) as latest_observation,
        bool_or(source = 'timeline_export') as has_imported_seconds,
        bool_or(has_statement_type_column) as knows_statement_type,
        max(case when is_query_truncated then length(query) end) as truncated_length,
        bool_or(is_spark) as is_ever_spark,
        array_sort(array_distinct(flatten(array_agg(feature_traces)))) as all_feature_traces,
        bool_and(is_redacted) as is_always_redacted
    from {{ ref('int_job_events') }} as events
    where problem is null and {{ is_near }}
        and job_key in (
            select seen_again.job_key from seen_again
            where not seen_again.is_repeat
        )
    group by job_key, region, project_id, job_id
),

events as (
    select
        *,
        {{ slotbook.progress_of('state') }} as progress,
        {{ slotbook.progress_of('state') }} = best_progress as is_most_advanced,
        -- One log format can hold, with no flag, the very text that the other says is cut short.
        coalesce(source != 'audit' or length(query) > truncated_length, true) as has_whole_query,
        {% for name in bulky -%}
            case when {{ slotbook.has_value(name, columns[name]) }} then {{ slotbook.record_id('events') }} end
                as {{ name }}_record,
        {% endfor -%}
        case source when 'export' then 1 when 'timeline_export' then 2 when 'rest' then 3 else 4 end as source_rank,
        md5(concat_ws(
            '|',
            {% for name, type in columns.items() if type is string -%}
                coalesce(
                    {% if name == 'query' -%} left(query, 4096)
                    {%- elif name in times -%} cast(unix_millis({{ name }}) as string)
                    {%- else -%} cast({{ name }} as string)
                    {%- endif %},
                    ''
                )
                {{- ',' if not loop.last }}
            {% endfor %}
        )) as scalar_hash,
        {{ slotbook.hash_of(columns.keys() | list + ['child_job_count']) }} as content_hash
    from {{ ref('int_job_events') }} as events
    inner join jobs_to_merge using (job_key, region, project_id, job_id)
    where problem is null and {{ is_near }}
),

merged as (
    select
        job_key,
        region,
        project_id,
        job_id,
        {% for name, type in columns.items() if name not in ['project_id', 'job_id'] + bulky -%}
            {%- set condition = 'true' if name in never_change else 'is_most_advanced' -%}
            {{ slotbook.best_time(name, condition) if name in times else slotbook.best_value(name, type, condition) }}
                as best_{{ name }},
        {% endfor -%}
        coalesce(
            {{ slotbook.best_value('query_record', 'string', 'has_whole_query') }},
            {{ slotbook.best_value('query_record', 'string') }}
        ) as best_query_record,
        {{ slotbook.best_value('job_stages_record', 'string', 'is_most_advanced') }} as best_job_stages_record,
        {{ slotbook.best_value('timeline_record', 'string', 'is_most_advanced') }} as best_timeline_record,
        {{ slotbook.best_value('query_text_hash', 'string', 'has_whole_query') }} as query_text_hash,
        {{ slotbook.best_value('comment_dbt_model', 'string') }} as comment_dbt_model,
        {{ slotbook.best_value('label_dbt_model', 'string') }} as label_dbt_model,
        {{ slotbook.best_value('model_type', 'string') }} as model_type,
        {{ slotbook.best_value('source_tables', columns.referenced_tables) }} as source_tables,
        {{ slotbook.best_value('write_disposition', 'string') }} as write_disposition,
        {{ slotbook.best_value('ddl_operation', 'string') }} as ddl_operation,
        bool_or(is_most_advanced and has_table_list) over job as has_table_list,
        truncated_length,
        {{ slotbook.best_value('child_job_count', 'bigint', 'is_most_advanced') }} as child_job_count,
        bool_or(is_most_advanced and has_reservation_column) over job as has_reservation_column,
        first_value(source) over job as source,
        knows_statement_type,
        is_always_redacted,
        is_ever_spark,
        all_feature_traces,
        has_imported_seconds,
        latest_observation,
        last_batch,
        row_number() over by_preference as preference
    from events
    window
        by_preference as ({{ slotbook.best_record_first() }}),
        job as ({{ slotbook.best_record_first() }} rows between unbounded preceding and unbounded following)
),

-- Times come from different records, and one cut to seconds must not fall before an exact one.
ordered as (
    select
        *,
        case
            when best_end_time is not null then greatest(best_end_time, best_start_time, best_creation_time)
        end as end_time
    from merged
    where preference = 1
),

{% for name in bulky -%}
    picked_{{ name }} as (
        select
            events.job_key,
            events.{{ name }}
        from {{ ref('int_job_events') }} as events
        semi join ordered
            on events.job_key = ordered.job_key and {{ slotbook.record_id('events') }} = ordered.best_{{ name }}_record
        where {{ is_near }}
    ),
{% endfor %}

runs as (
    select
        job_key,
        div(unix_millis(best_start_time), 1000) as first_second,
        div(coalesce(unix_millis(end_time) - 1, unix_millis(latest_observation)), 1000) as last_second
    from ordered
),

-- A timeline export has no total. Its seconds give one if they cover the whole run.
imported as (
    select
        runs.job_key,
        min(seconds.period_start) as first_period_start,
        max(seconds.period_start) as last_period_start,
        case
            when
                count(*) filter (
                    where div(unix_millis(seconds.period_start), 1000) between runs.first_second and runs.last_second
                ) = max(runs.last_second - runs.first_second + 1)
                then cast(sum(seconds.period_slot_ms) as bigint)
        end as slot_ms
    from runs
    inner join ({{ slotbook.imported_seconds() }}) as seconds on runs.job_key = seconds.job_key
    group by runs.job_key
),

assembled as (
    select
        ordered.job_key,
        ordered.region,
        ordered.project_id,
        ordered.job_id,
        {% for name in columns if name not in ['project_id', 'job_id', 'end_time', 'total_slot_ms'] -%}
            {% if name in bulky -%}
                coalesce(picked_{{ name }}.{{ name }}, {{ slotbook.missing_value(columns[name]) }}) as {{ name }},
            {% else -%}
                ordered.best_{{ name }} as {{ name }},
            {% endif -%}
        {% endfor -%}
        ordered.end_time,
        coalesce(ordered.best_total_slot_ms, imported.slot_ms) as total_slot_ms,
        ordered.child_job_count,
        ordered.source_tables,
        ordered.truncated_length is not null and ordered.query_text_hash is null as is_query_truncated,
        ordered.query_text_hash,
        ordered.comment_dbt_model,
        ordered.label_dbt_model,
        ordered.model_type,
        ordered.write_disposition,
        ordered.ddl_operation,
        ordered.has_table_list,
        ordered.is_ever_spark as is_spark,
        ordered.all_feature_traces as feature_traces,
        coalesce(ordered.end_time, greatest(ordered.latest_observation, ordered.best_creation_time))
            as last_observed_time,
        least(date_trunc('second', ordered.best_creation_time), imported.first_period_start) as timeline_from,
        greatest(ordered.end_time, ordered.latest_observation, ordered.best_creation_time, imported.last_period_start)
            as timeline_to,
        ordered.has_reservation_column,
        ordered.knows_statement_type as has_statement_type_column,
        ordered.is_always_redacted as is_redacted,
        ordered.has_imported_seconds,
        ordered.source,
        ordered.last_batch as batch
    -- The first table streams through the joins and the others are held, so the bulkiest comes first.
    from picked_job_stages
    right join ordered on picked_job_stages.job_key = ordered.job_key  -- noqa: CV08
    left join picked_query on ordered.job_key = picked_query.job_key
    left join picked_timeline on ordered.job_key = picked_timeline.job_key
    left join imported on ordered.job_key = imported.job_key
)

select
    {{ slotbook.job_row_columns() | join(', ') }},
    has_imported_seconds
{{ slotbook.and_partition_date('creation_time') }}
from assembled
union all
-- Overlapping exports bring the very same record again. Its first copy stands, so no later step sees a change.
select
    {{ slotbook.job_row_columns() | join(', ') }},
    false as has_imported_seconds
{{ slotbook.and_partition_date('creation_time') }}
from {{ ref('int_job_events') }} as events
semi join seen_again as repeats
    on events.job_key = repeats.job_key and events.batch = repeats.first_batch and repeats.is_repeat
        and events.file is not distinct from repeats.first_file
        and events.position is not distinct from repeats.first_position
where {{ is_near }}
