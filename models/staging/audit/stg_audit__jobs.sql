{%- set columns = slotbook.job_columns() -%}
{%- set checked = [
    'creation_time', 'start_time', 'end_time', 'total_slot_ms', 'total_bytes_processed', 'total_bytes_billed',
    'cache_hit',
] -%}
{%- set table = slotbook.table_named('table_name') %}

with entries as (
    select * from {{ ref('stg_audit__whole_entries') }}
    union all
    select * from {{ ref('stg_audit__split_entries') }}
),

typed as (
    select
        *,
        {% for name in checked -%}
            {{ slotbook.parsed(name, columns[name]) }} as typed_{{ name }},
        {% endfor -%}
        {{ slotbook.parse_json('resource_labels', {'location': 'string'}) }} as resource,
        destination_name as table_name,
        filter(
            concat(coalesce(copied_names, {{ slotbook.array_of([]) }}), {{ slotbook.array_of(['extracted_name']) }}),
            {{ slotbook.each('named') }} named != ''
        ) as source_names,
        coalesce(nullif(reservation_name, ''), {{ slotbook.most_used_reservation('reservation_usage') }})
            as named_reservation,
        -- The legacy format spells success as an empty error.
        coalesce(error_code, '0') != '0' or coalesce(error_message, '') != '' as has_failed
    from entries
),

-- A log leaves zero and false out, which tells something only once a query has succeeded. Row-level security hides
-- bytes in the same way, so they stay unknown for a query that spent slot time on tables.
defaulted as (
    select
        *,
        job_type = 'QUERY' and state = 'DONE' and not has_failed as is_successful_query,
        coalesce(total_bytes_processed, total_bytes_billed) is null
        and typed_total_slot_ms > 0 and array_size(table_names) > 0 as may_hide_bytes
    from typed
),

events as (
    select
        coalesce(nullif(job_location, ''), nullif(resource.location, ''), default_region) as region,
        coalesce(nullif(regexp_extract(job_name, '^projects/([^/]*)/', 1), ''), default_project) as project_id,
        regexp_extract(job_name, '/jobs/([^/]+)$', 1) as job_id,
        typed_creation_time as creation_time,
        typed_start_time as start_time,
        typed_end_time as end_time,
        {{ slotbook.parse_timestamp('logged_time') }} as observed_time,
        user_email,
        principal_subject,
        nullif(state, 'JOB_STATE_UNSPECIFIED') as state,
        case job_type
            when 'IMPORT' then 'LOAD'
            when 'EXPORT' then 'EXTRACT'
            else nullif(job_type, 'TYPE_UNSPECIFIED')
        end as job_type,
        nullif(nullif(statement_type, ''), 'QUERY_STATEMENT_TYPE_UNSPECIFIED') as statement_type,
        case when job_type = 'QUERY' then case when priority = 'QUERY_BATCH' then 'BATCH' else 'INTERACTIVE' end end
            as priority,
        query,
        nullif(nullif(write_disposition, ''), 'WRITE_DISPOSITION_UNSPECIFIED') as write_disposition,
        -- The flag of a split entry is joined up like any text, and several pieces may have it.
        contains(lower(query_truncated), 'true') as is_query_truncated,
        typed_total_slot_ms as total_slot_ms,
        {% for name in ['total_bytes_processed', 'total_bytes_billed'] -%}
            coalesce(typed_{{ name }}, case when is_successful_query and may_hide_bytes is not true then 0 end)
                as {{ name }},
        {% endfor -%}
        coalesce(
            typed_cache_hit,
            case when is_successful_query and not is_legacy and {{ slotbook.is_not_script() }} then false end
        ) as cache_hit,
        {{ slotbook.reservation_named('named_reservation') }} as reservation_id,
        nullif(regexp_extract(parent_job_name, '[^/]*$', 0), '') as parent_job_id,
        case when table_name != '' then {{ table }} end as destination_table,
        coalesce(transform(table_names, {{ slotbook.each('table_name') }} {{ table }}), {{ slotbook.array_of([]) }})
            as referenced_tables,
        transform(source_names, {{ slotbook.each('table_name') }} {{ table }}) as source_tables,
        -- A CSV has a column for every label key in the file.
        coalesce(array_sort(filter(labels, {{ slotbook.each('item') }} item.value is not null)), {{
            slotbook.array_of([])
        }}) as labels,
        case
            when has_failed
                then {{ slotbook.struct_of({
                    'reason': slotbook.error_reason('error_code', 'error_message', 'job_type'),
                    'location': 'cast(null as string)',
                    'debug_info': 'cast(null as string)',
                    'message': 'error_message',
                }) }}
        end as error_result,
        {{ slotbook.names_where({'kmsKeyName': "key_name != ''", 'sourceModel': "extracted_model != ''"}) }}
            as feature_traces,
        'audit' as source,
        batch,
        file,
        position,
        case
            when problem is not null then problem
            {% for name in checked -%}
                {{ slotbook.wrong_type(name, name, 'typed_' ~ name, columns[name]) }}
            {% endfor -%}
        end as problem
    from defaulted
)

select {{ slotbook.job_event_columns(only=checked + [
    'region', 'project_id', 'job_id', 'observed_time', 'user_email', 'principal_subject', 'state', 'job_type',
    'statement_type', 'priority', 'query', 'reservation_id', 'parent_job_id', 'destination_table', 'referenced_tables',
    'labels', 'error_result', 'source_tables', 'is_query_truncated', 'feature_traces', 'write_disposition',
]) }}
from events
