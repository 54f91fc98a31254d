{%- set known_at_the_end = [
    'end_time', 'total_bytes_processed', 'total_bytes_billed', 'transferred_bytes', 'error_result', 'cache_hit',
    'job_stages', 'dml_statistics', 'total_modified_partitions', 'bi_engine_statistics', 'materialized_view_statistics',
    'continuous_query_info', 'metadata_cache_statistics', 'search_statistics', 'vector_search_statistics',
    'total_services_sku_slot_ms', 'external_service_costs',
] -%}

-- Each job as it was at the clock. One that was last seen after the clock is rewound: it shows nothing that came later.
with jobs as (
    select
        *,
        last_observed_time > {{ slotbook.clock() }} as is_rewound,
        case when start_time <= {{ slotbook.clock() }} then start_time end as start_time_so_far,
        unix_millis({{ slotbook.clock() }}) - unix_millis(start_time) as elapsed_ms_so_far,
        start_time > {{ slotbook.clock() }} or state = 'PENDING' as is_waiting
    from {{ ref('int_placed_jobs') }}
    where creation_time <= {{ slotbook.clock() }}
),

sampled as (
    select
        *,
        case
            when is_rewound then filter(
                    timeline,
                    {{ slotbook.each('point') }} start_time_so_far is not null and point.elapsed_ms <= elapsed_ms_so_far
                )
        end as samples_so_far,
        case when not is_rewound then query_info.resource_warning end as resource_warning,
        case when not is_rewound then query_info.performance_insights end as performance_insights
    from jobs
)

select
    {{ slotbook.all_columns_except(known_at_the_end + [
        'state', 'start_time', 'timeline', 'total_slot_ms', 'query_info',
        'start_time_so_far', 'elapsed_ms_so_far', 'is_waiting', 'samples_so_far', 'resource_warning', 'performance_insights',
    ]) }},
    {% for name, type in slotbook.job_columns().items() if name in known_at_the_end -%}
        case when is_rewound then {{ slotbook.missing_value(type) }} else {{ name }} end as {{ name }},
    {% endfor -%}
    case when not is_rewound then state when is_waiting then 'PENDING' else 'RUNNING' end as state,
    is_rewound or state != 'DONE' as is_unfinished,
    start_time_so_far as start_time,
    case when is_rewound then samples_so_far else timeline end as timeline,
    case
        when not is_rewound then total_slot_ms
        -- A sample can overshoot its job's total.
        else array_max(transform(
                samples_so_far,
                {{ slotbook.each('point') }}
                case when point.total_slot_ms > total_slot_ms then total_slot_ms else point.total_slot_ms end
            ))
    end as total_slot_ms,
    case
        when query_info is not null then {{ slotbook.struct_of({
            'resource_warning': 'resource_warning', 'optimization_details': 'query_info.optimization_details',
            'query_hashes': 'query_info.query_hashes', 'performance_insights': 'performance_insights',
        }) }}
    end as query_info,
    case
        when query_info is not null then {{ slotbook.struct_of({
            'resource_warning': 'resource_warning',
            'query_hashes': 'query_info.query_hashes', 'performance_insights': 'performance_insights',
        }) }}
    end as query_info_without_details
from sampled
