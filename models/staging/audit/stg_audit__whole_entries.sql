{%- set table = {'projectId': 'string', 'datasetId': 'string', 'tableId': 'string'} -%}
{%- set written = {'destinationTable': table, 'destinationTableEncryption': {'kmsKeyName': 'string'}} -%}
{%- set legacy_job = {
    'jobName': {'projectId': 'string', 'jobId': 'string', 'location': 'string'},
    'jobConfiguration': {
        'labels': 'string', 'load': written, 'tableCopy': dict(written, sourceTables='string'),
        'extract': {'sourceTable': table},
        'query': dict(
            written, query='string', queryTruncated='string', queryPriority='string', statementType='string',
            writeDisposition='string'
        ),
    },
    'jobStatus': {'state': 'string', 'error': {'code': 'string', 'message': 'string'}},
    'jobStatistics': {
        'createTime': 'string', 'startTime': 'string', 'endTime': 'string', 'totalSlotMs': 'string',
        'totalProcessedBytes': 'string', 'totalBilledBytes': 'string', 'referencedTables': 'string',
        'reservation': 'string', 'reservationUsage': 'string',
    },
} -%}

{#- The legacy format's fields, spelled as the current format spells them. It has no cache flag and no parent. -#}
{%- set legacy_texts = {
    'job_name': "'projects/' || coalesce(legacy.jobName.projectId, '') || '/jobs/' || legacy.jobName.jobId",
    'job_type': 'legacy_job_type',
    'query': 'config.query.query',
    'priority': 'config.query.queryPriority',
    'statement_type': 'config.query.statementType',
    'write_disposition': 'config.query.writeDisposition',
    'destination_name': slotbook.logged_table_name('destination'),
    'state': 'legacy.jobStatus.state',
    'error_code': 'legacy.jobStatus.error.code',
    'error_message': 'legacy.jobStatus.error.message',
    'creation_time': 'stats.createTime',
    'start_time': 'stats.startTime',
    'end_time': 'stats.endTime',
    'total_slot_ms': 'stats.totalSlotMs',
    'total_bytes_processed': 'stats.totalProcessedBytes',
    'total_bytes_billed': 'stats.totalBilledBytes',
    'reservation_name': 'stats.reservation',
    'query_truncated': 'config.query.queryTruncated',
    'extracted_name': slotbook.logged_table_name('config.extract.sourceTable'),
    'key_name': 'coalesce(config.query.destinationTableEncryption.kmsKeyName, '
        'config.load.destinationTableEncryption.kmsKeyName, config.tableCopy.destinationTableEncryption.kmsKeyName)',
} -%}
{%- set legacy_lists = {'table_names': 'stats.referencedTables', 'copied_names': 'config.tableCopy.sourceTables'} %}

with payloads as (
    select
        *,
        {{ slotbook.logged_events('metadata_json') }} as events,
        {{ slotbook.parse_json('service_data_json', {'jobCompletedEvent': {'job': legacy_job}}) }} as legacy_events
    from {{ slotbook.log_entries('audit_entries') }} as entries
),

jobs as (
    select
        *,
        coalesce(events.jobChange.job, events.jobInsertion.job) as job,
        legacy_events.jobCompletedEvent.job as legacy,
        legacy_events.jobCompletedEvent.job.jobConfiguration as config,
        legacy_events.jobCompletedEvent.job.jobStatistics as stats
    from payloads
    -- What is left out only mentions a job event, such as in a view's definition.
    where
        coalesce(events.jobChange, events.jobInsertion) is not null
        or legacy_events.jobCompletedEvent is not null
        or (events is null and legacy_events is null)
),

configured as (
    select
        *,
        coalesce(config.query.destinationTable, config.load.destinationTable, config.tableCopy.destinationTable)
            as destination,
        -- A sink's row may hold every kind of configuration, all but one of them empty.
        case
            when config.load.destinationTable.tableId is not null then 'IMPORT'
            when config.tableCopy.destinationTable.tableId is not null then 'COPY'
            when coalesce(config.query.query, config.query.statementType) is not null then 'QUERY'
            when config.extract is not null then 'EXPORT'
            when config.load is not null then 'IMPORT'
            when config.tableCopy is not null then 'COPY'
            when config.query is not null then 'QUERY'
        end as legacy_job_type
    from jobs
)

select
    batch,
    file,
    position,
    default_region,
    default_project,
    logged_time,
    resource_labels,
    user_email,
    principal_subject,
    legacy.jobName.location as job_location,
    {% for name, text in slotbook.logged_job_texts().items() -%}
        coalesce({{ text }}, {{ legacy_texts.get(name, 'null') }}) as {{ name }},
    {% endfor -%}
    {% for name, list in slotbook.logged_job_lists().items() -%}
        coalesce(
            {{ slotbook.parse_json(list, ['string']) }},
            transform(
                {{ slotbook.parse_json(legacy_lists[name], [table]) }},
                {{ slotbook.each('item') }} {{ slotbook.logged_table_name('item') }}
            )
        ) as {{ name }},
    {% endfor -%}
    {{ slotbook.parse_json(
        'coalesce(job.jobStats.reservationUsage, stats.reservationUsage)', [{'name': 'string', 'slotMs': 'string'}]
    ) }} as reservation_usage,
    coalesce(
        map_entries(job.jobConfig.labels),
        -- A BigQuery sink turns the map into an array.
        {{ slotbook.parse_json('config.labels', [{'key': 'string', 'value': 'string'}]) }},
        map_entries({{ slotbook.parse_json('config.labels', 'map') }})
    ) as labels,
    legacy is not null as is_legacy,
    case when events is null and legacy_events is null then 'the log entry has no readable payload' end as problem
from configured
