{%- set columns = slotbook.job_columns() -%}
{%- set clock = slotbook.clock() -%}
{%- set known_at_the_end = [
    'end_time', 'total_bytes_processed', 'total_bytes_billed', 'transferred_bytes', 'error_result', 'cache_hit',
    'job_stages', 'dml_statistics', 'total_modified_partitions', 'bi_engine_statistics', 'materialized_view_statistics',
    'continuous_query_info', 'metadata_cache_statistics', 'search_statistics', 'vector_search_statistics',
    'total_services_sku_slot_ms', 'external_service_costs',
] -%}
{%- set rewound = known_at_the_end + ['state', 'start_time', 'timeline', 'total_slot_ms', 'query_info'] -%}
{%- set samples_so_far = slotbook.filter_array(
    'timeline', 'point',
    'start_time <= %s and point.elapsed_ms <= %s - %s'
    % (clock, slotbook.epoch_millis(clock), slotbook.epoch_millis('start_time'))
) -%}
{%- set slot_ms_so_far = slotbook.array_max(slotbook.transform_array(
    samples_so_far, 'point', 'case when point.total_slot_ms > total_slot_ms then total_slot_ms else point.total_slot_ms end'
)) -%}
{%- set open_query_info = {
    'resource_warning': 'case when not is_rewound then query_info.resource_warning end',
    'query_hashes': 'query_info.query_hashes',
    'performance_insights': 'case when not is_rewound then query_info.performance_insights end',
} -%}

with jobs as (
    select
        *,
        last_observed_time > {{ clock }} as is_rewound
    from {{ ref('int_placed_jobs') }}
    where
        creation_time <= {{ clock }}
        and ({{ slotbook.is_retained('creation_time') }} or last_observed_time > {{ clock }} or state != 'DONE')
),

at_the_clock as (
    select
        {{ slotbook.all_columns_except(rewound) }},
        {% for name in known_at_the_end -%}
            case when is_rewound then {{ slotbook.missing_value(columns[name]) }} else {{ name }} end as {{ name }},
        {% endfor -%}
        case
            when not is_rewound then state
            when start_time > {{ clock }} or state = 'PENDING' then 'PENDING'
            else 'RUNNING'
        end as state,
        case when start_time <= {{ clock }} then start_time end as start_time,
        case when is_rewound then {{ samples_so_far }} else timeline end as timeline,
        case when is_rewound then {{ slot_ms_so_far }} else total_slot_ms end as total_slot_ms,
        case
            when query_info is not null
                then {{ slotbook.struct_of(dict(
                    {'resource_warning': none, 'optimization_details': 'query_info.optimization_details'},
                    **open_query_info
                )) }}
        end as query_info,
        case
            when query_info is not null then {{ slotbook.struct_of(open_query_info) }}
        end as query_info_without_details
    from jobs
)

select
    jobs.*,
    scope.has_many_projects or jobs.project_id = scope.project_id as is_in_project,
    scope.has_many_folders
    or (
        array_contains(jobs.folder_numbers, scope.folder_number)
        and coalesce(jobs.organization_key = scope.organization_key, true)
    ) as is_in_folder,
    scope.has_many_organizations or jobs.organization_key = scope.organization_key as is_in_organization,
    lower(jobs.user_email) = lower({{ slotbook.current_principal() }}) as is_by_principal
from at_the_clock as jobs
cross join {{ ref('int_current_scope') }} as scope
