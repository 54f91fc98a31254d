{#- A dict is a struct, and a one-element list is an array. -#}
{% macro job_columns() %}
    {% set table = {'project_id': 'string', 'dataset_id': 'string', 'table_id': 'string'} %}
    {% set reason = {'code': 'string', 'message': 'string'} %}
    {% set index_reason = dict(reason, base_table=table, index_name='string') %}
    {% set sample = {
        'elapsed_ms': 'bigint', 'total_slot_ms': 'bigint', 'pending_units': 'bigint', 'completed_units': 'bigint',
        'active_units': 'bigint', 'estimated_runnable_units': 'bigint',
    } %}
    {% set stage = {
        'name': 'string', 'id': 'bigint', 'start_ms': 'bigint', 'end_ms': 'bigint', 'input_stages': ['bigint'],
        'wait_ratio_avg': 'double', 'wait_ms_avg': 'bigint', 'wait_ratio_max': 'double', 'wait_ms_max': 'bigint',
        'read_ratio_avg': 'double', 'read_ms_avg': 'bigint', 'read_ratio_max': 'double', 'read_ms_max': 'bigint',
        'compute_ratio_avg': 'double', 'compute_ms_avg': 'bigint',
        'compute_ratio_max': 'double', 'compute_ms_max': 'bigint',
        'write_ratio_avg': 'double', 'write_ms_avg': 'bigint', 'write_ratio_max': 'double', 'write_ms_max': 'bigint',
        'shuffle_output_bytes': 'bigint', 'shuffle_output_bytes_spilled': 'bigint',
        'records_read': 'bigint', 'records_written': 'bigint',
        'parallel_inputs': 'bigint', 'completed_parallel_inputs': 'bigint',
        'status': 'string', 'steps': [{'kind': 'string', 'substeps': ['string']}],
        'slot_ms': 'bigint', 'compute_mode': 'string',
    } %}
    {% set insights = {
        'avg_previous_execution_ms': 'bigint',
        'stage_performance_standalone_insights': [{
            'stage_id': 'bigint', 'slot_contention': 'boolean', 'insufficient_shuffle_quota': 'boolean',
            'bi_engine_reasons': [reason],
            'high_cardinality_joins': [
                {'left_rows': 'bigint', 'right_rows': 'bigint', 'output_rows': 'bigint', 'step_index': 'bigint'}
            ],
            'partition_skew': {'skew_sources': [{'stage_id': 'bigint'}]},
        }],
        'stage_performance_change_insights': [
            {'stage_id': 'bigint', 'input_data_change': {'records_read_diff_percentage': 'double'}}
        ],
    } %}
    {{ return({
        'creation_time': 'timestamp',
        'project_id': 'string',
        'project_number': 'bigint',
        'folder_numbers': ['bigint'],
        'user_email': 'string',
        'principal_subject': 'string',
        'job_id': 'string',
        'job_type': 'string',
        'statement_type': 'string',
        'priority': 'string',
        'start_time': 'timestamp',
        'end_time': 'timestamp',
        'query': 'string',
        'state': 'string',
        'reservation_id': 'string',
        'reservation_group_path': ['string'],
        'total_bytes_processed': 'bigint',
        'total_slot_ms': 'bigint',
        'error_result': {'reason': 'string', 'location': 'string', 'debug_info': 'string', 'message': 'string'},
        'cache_hit': 'boolean',
        'destination_table': table,
        'referenced_tables': [table],
        'labels': [{'key': 'string', 'value': 'string'}],
        'timeline': [sample],
        'job_stages': [stage],
        'total_bytes_billed': 'bigint',
        'transaction_id': 'string',
        'parent_job_id': 'string',
        'session_info': {'session_id': 'string'},
        'dml_statistics': {
            'inserted_row_count': 'bigint', 'deleted_row_count': 'bigint', 'updated_row_count': 'bigint',
        },
        'total_modified_partitions': 'bigint',
        'bi_engine_statistics': {
            'bi_engine_mode': 'string', 'bi_engine_reasons': [reason], 'acceleration_mode': 'string',
        },
        'query_info': {
            'resource_warning': 'string', 'optimization_details': 'json',
            'query_hashes': {'normalized_literals': 'string'}, 'performance_insights': insights,
        },
        'transferred_bytes': 'bigint',
        'materialized_view_statistics': {
            'materialized_view': [{
                'table_reference': table, 'chosen': 'boolean',
                'estimated_bytes_saved': 'bigint', 'rejected_reason': 'string',
            }],
        },
        'edition': 'string',
        'job_creation_reason': {'code': 'string'},
        'continuous_query_info': {'output_watermark': 'timestamp'},
        'continuous': 'boolean',
        'query_dialect': 'string',
        'metadata_cache_statistics': {
            'table_metadata_cache_usage': [{
                'table_reference': table, 'unused_reason': 'string',
                'explanation': 'string', 'staleness_seconds': 'bigint',
            }],
        },
        'search_statistics': {
            'index_usage_mode': 'string',
            'index_unused_reasons': [index_reason],
            'index_pruning_stats': [{
                'base_table': table, 'pre_index_pruning_parallel_input_count': 'bigint',
                'post_index_pruning_parallel_input_count': 'bigint', 'index_id': 'string',
            }],
        },
        'vector_search_statistics': {
            'index_usage_mode': 'string',
            'index_unused_reasons': [index_reason],
            'stored_columns_usages': [{
                'is_query_accelerated': 'boolean', 'base_table': table,
                'stored_columns_unused_reasons': [dict(reason, uncovered_columns=['string'])],
            }],
        },
        'total_services_sku_slot_ms': 'bigint',
        'external_service_costs': [{
            'external_service': 'string', 'bytes_processed': 'bigint', 'bytes_billed': 'bigint', 'slot_ms': 'bigint',
            'reserved_slot_count': 'bigint', 'billing_method': 'string',
        }],
    }) }}
{% endmacro %}
