{%- set columns = slotbook.job_columns() -%}
{%- set insights = columns.query_info.performance_insights -%}
{%- set table = slotbook.json_type(columns.destination_table, true) -%}
{%- set error = slotbook.json_type(columns.error_result, true) -%}
{%- set timeline = slotbook.json_type(columns.timeline, true) -%}
{%- set usage = [{'name': 'string', 'slotMs': 'string'}] -%}
{%- set written = {'destinationTable': table, 'destinationEncryptionConfiguration': {'kmsKeyName': 'string'}} -%}

{#- Columns that are the camelCase twin of a member of statistics.query. -#}
{%- set twins = {
    'referenced_tables': 'referencedTables', 'job_stages': 'queryPlan', 'dml_statistics': 'dmlStats',
    'bi_engine_statistics': 'biEngineStatistics', 'materialized_view_statistics': 'materializedViewStatistics',
    'search_statistics': 'searchStatistics', 'vector_search_statistics': 'vectorSearchStatistics',
    'external_service_costs': 'externalServiceCosts',
} -%}
{%- set query_statistics = {
    'statementType': 'string', 'cacheHit': 'string', 'totalBytesProcessed': 'string', 'totalBytesBilled': 'string',
    'totalSlotMs': 'string', 'transferredBytes': 'string', 'totalServicesSkuSlotMs': 'string',
    'timeline': timeline, 'ddlTargetTable': table, 'ddlOperationPerformed': 'string',
    'queryInfo': {'optimizationDetails': 'string'},
    'reservationUsage': usage, 'mlStatistics': {'modelType': 'string'}, 'sparkStatistics': {'sparkJobId': 'string'},
    'billingTier': 'bigint', 'genAiStats': 'string', 'referencedPropertyGraphs': [{'propertyGraphId': 'string'}],
    'performanceInsights': slotbook.json_type(insights, true),
    'metadataCacheStatistics': {'tableMetadataCacheUsage': [
        {'tableReference': table, 'unusedReason': 'string', 'explanation': 'string', 'staleness': 'string'}
    ]},
} -%}
{%- for name, twin in twins.items() -%}
    {%- do query_statistics.update({twin: slotbook.json_type(columns[name], true)}) -%}
{%- endfor -%}
{%- set resource = {
    'jobReference': {'projectId': 'string', 'jobId': 'string', 'location': 'string'},
    'user_email': 'string', 'principal_subject': 'string', 'jobCreationReason': {'code': 'string'},
    'state': 'string', 'errorResult': error, 'status': {'state': 'string', 'errorResult': error},
    'configuration': {
        'jobType': 'string', 'labels': 'map',
        'query': dict(
            written, query='string', priority='string', useLegacySql='boolean', continuous='boolean',
            writeDisposition='string'
        ),
        'load': written, 'extract': {'sourceTable': table, 'sourceModel': {'modelId': 'string'}},
        'copy': dict(written, sourceTable=table, sourceTables=[table]),
    },
    'statistics': {
        'creationTime': 'string', 'startTime': 'string', 'endTime': 'string', 'totalBytesProcessed': 'string',
        'totalSlotMs': 'string', 'numChildJobs': 'string', 'parentJobId': 'string', 'reservation_id': 'string',
        'edition': 'string', 'reservationGroupPath': ['string'], 'sessionInfo': {'sessionId': 'string'},
        'transactionInfo': {'transactionId': 'string'}, 'query': query_statistics, 'reservationUsage': usage,
        'load': {'timeline': timeline}, 'extract': {'timeline': timeline}, 'copy': {'copiedRows': 'string'},
        'rowLevelSecurityStatistics': {'rowLevelSecurityApplied': 'boolean'},
        'dataMaskingStatistics': {'dataMaskingApplied': 'boolean'},
    },
} -%}

{#- Read as text first, so that a value of the wrong type is reported and not taken for NULL. -#}
{%- set checked = {
    'creation_time': 'stats.creationTime',
    'start_time': 'stats.startTime',
    'end_time': 'stats.endTime',
    'total_slot_ms': 'coalesce(stats.totalSlotMs, query_stats.totalSlotMs)',
    'total_bytes_processed': 'coalesce(query_stats.totalBytesProcessed, stats.totalBytesProcessed)',
    'total_bytes_billed': 'query_stats.totalBytesBilled',
    'cache_hit': 'query_stats.cacheHit',
    'transferred_bytes': 'query_stats.transferredBytes',
    'total_services_sku_slot_ms': 'query_stats.totalServicesSkuSlotMs',
} %}

with resources as (
    select
        batch,
        file,
        position,
        default_region,
        default_project,
        {{ slotbook.parse_valid_json('record', resource) }} as job
    from {{ slotbook.archived('rest_jobs') }} as archived
),

sections as (
    select
        *,
        job.configuration as config,
        job.statistics as stats,
        job.statistics.query as query_stats
    from resources
),

typed as (
    select
        *,
        {% for name, text in checked.items() -%}
            {{ slotbook.parsed(text, columns[name]) }} as {{ name }},
        {% endfor -%}
        coalesce(job.status.errorResult, job.errorResult) as failure,
        coalesce(query_stats.timeline, stats.load.timeline, stats.extract.timeline) as samples,
        coalesce(
            config.query.destinationTable, config.load.destinationTable, config.copy.destinationTable,
            query_stats.ddlTargetTable
        ) as destination,
        filter(
            concat(
                coalesce(config.copy.sourceTables, {{ slotbook.array_of([]) }}),
                {{ slotbook.array_of(['config.copy.sourceTable', 'config.extract.sourceTable']) }}
            ),
            {{ slotbook.each('named') }} named.tableId is not null
        ) as sources,
        transform(
            coalesce(query_stats.metadataCacheStatistics.tableMetadataCacheUsage, {{ slotbook.array_of([]) }}),
            {{ slotbook.each('cached') }} {{ slotbook.struct_of({
                'table_reference': slotbook.conformed('cached.tableReference', columns.destination_table, true),
                'unused_reason': 'cached.unusedReason',
                'explanation': 'cached.explanation',
                'staleness_seconds': "try_cast(regexp_extract(cached.staleness, '^[0-9]+', 0) as bigint)",
            }) }}
        ) as cache_usage,
        coalesce(
            config.query.destinationEncryptionConfiguration.kmsKeyName,
            config.load.destinationEncryptionConfiguration.kmsKeyName,
            config.copy.destinationEncryptionConfiguration.kmsKeyName
        ) as key_name,
        -- Older jobs name their reservation only in a breakdown of their slot time.
        coalesce(
            nullif(stats.reservation_id, ''),
            {{ slotbook.most_used_reservation('stats.reservationUsage') }},
            {{ slotbook.most_used_reservation('query_stats.reservationUsage') }}
        ) as reservation_name
    from sections
),

events as (
    select
        coalesce(nullif(job.jobReference.location, ''), default_region) as region,
        coalesce(nullif(job.jobReference.projectId, ''), default_project) as project_id,
        job.jobReference.jobId as job_id,
        {{ checked | join(', ') }},
        job.user_email,
        job.principal_subject,
        coalesce(job.status.state, job.state) as state,
        -- An extract job can have query statistics too, so those are asked last.
        case
            when config.jobType != 'UNKNOWN' then config.jobType
            when config.load is not null or stats.load is not null then 'LOAD'
            when config.extract is not null or stats.extract is not null then 'EXTRACT'
            when config.copy is not null or stats.copy is not null then 'COPY'
            when config.query is not null or query_stats is not null then 'QUERY'
        end as job_type,
        query_stats.statementType as statement_type,
        case when config.query is not null then coalesce(config.query.priority, 'INTERACTIVE') end as priority,
        config.query.query,
        config.query.continuous,
        config.query.writeDisposition as write_disposition,
        query_stats.ddlOperationPerformed as ddl_operation,
        case config.query.useLegacySql when true then 'LEGACY_SQL' when false then 'GOOGLE_SQL' end as query_dialect,
        {{ slotbook.labels_from_map('config.labels') }} as labels,
        {{ slotbook.reservation_named('reservation_name') }} as reservation_id,
        {{ slotbook.conformed('stats.reservationGroupPath', ['string']) }} as reservation_group_path,
        stats.edition,
        stats.parentJobId as parent_job_id,
        {{ slotbook.parse_integer('stats.numChildJobs') }} as child_job_count,
        stats.transactionInfo.transactionId as transaction_id,
        {{ slotbook.conformed('stats.sessionInfo', columns.session_info, true) }} as session_info,
        job.jobCreationReason as job_creation_reason,
        {{ slotbook.conformed('failure', columns.error_result, true) }} as error_result,
        {{ slotbook.conformed('destination', columns.destination_table, true) }} as destination_table,
        {{ slotbook.conformed('sources', columns.referenced_tables, true) }} as source_tables,
        {{ slotbook.conformed('samples', columns.timeline, true) }} as timeline,
        {% for name, twin in twins.items() -%}
            {{ slotbook.conformed('query_stats.' ~ twin, columns[name], true) }} as {{ name }},
        {% endfor -%}
        case
            when query_stats.performanceInsights is not null or query_stats.queryInfo is not null
                then {{ slotbook.struct_of({
                    'resource_warning': 'cast(null as string)',
                    'optimization_details': 'query_stats.queryInfo.optimizationDetails',
                    'query_hashes': slotbook.missing_value(columns.query_info.query_hashes),
                    'performance_insights': slotbook.conformed('query_stats.performanceInsights', insights, true),
                }) }}
        end as query_info,
        case
            when query_stats.metadataCacheStatistics is not null
                then {{ slotbook.struct_of({'table_metadata_cache_usage': 'cache_usage'}) }}
        end as metadata_cache_statistics,
        nullif(query_stats.mlStatistics.modelType, 'MODEL_TYPE_UNSPECIFIED') as model_type,
        query_stats.sparkStatistics is not null as is_spark,
        {{ slotbook.names_where({
            'rowLevelSecurityApplied': 'stats.rowLevelSecurityStatistics.rowLevelSecurityApplied',
            'dataMaskingApplied': 'stats.dataMaskingStatistics.dataMaskingApplied',
            'kmsKeyName': "key_name != ''",
            'mlStatistics': 'query_stats.mlStatistics is not null',
            'genAiStats': "query_stats.genAiStats != '{}'",
            'sourceModel': 'config.extract.sourceModel.modelId is not null',
            'referencedPropertyGraphs': 'array_size(query_stats.referencedPropertyGraphs) > 0',
            'billingTier over 100': 'query_stats.billingTier > 100',
        }) }} as feature_traces,
        -- How jobs.list shows other people's jobs to a caller without bigquery.jobs.listAll.
        config is null and job.user_email is null as is_redacted,
        'rest' as source,
        batch,
        file,
        position,
        case
            {% for name, text in checked.items() -%}
                {{ slotbook.wrong_type(name, text, name, columns[name]) }}
            {% endfor -%}
        end as problem
    from typed
)

select {{ slotbook.job_event_columns(without=[
    'project_number', 'folder_numbers', 'total_modified_partitions', 'continuous_query_info', 'observed_time',
    'has_reservation_column', 'has_statement_type_column', 'is_query_truncated', 'has_table_list',
]) }}
from events
