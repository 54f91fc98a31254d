{% macro log_entries(kind) -%}
    {#- Whether a container nests an object or holds it as JSON text, reading it as a string gives that text. -#}
    {%- set who = {'principalEmail': 'string', 'principalSubject': 'string'} -%}
    {%- set entry = {
        'timestamp': 'string', 'resource': {'labels': 'string'}, 'split': 'string',
        'protoPayload': {'authenticationInfo': who, 'metadata': 'string', 'serviceData': 'string'},
        'protopayload_auditlog': {
            'authenticationInfo': who, 'metadataJson': 'string', 'servicedata_v1_bigquery': 'string',
        },
        'proto_payload': {'audit_log': {
            'authentication_info': {'principal_email': 'string', 'principal_subject': 'string'},
            'metadata': 'string', 'service_data': 'string',
        }},
    } -%}
    (
        select
            batch,
            file,
            position,
            default_region,
            default_project,
            entry.timestamp as logged_time,
            entry.resource.labels as resource_labels,
            entry.split as split_json,
            coalesce(
                entry.protoPayload.authenticationInfo.principalEmail,
                entry.protopayload_auditlog.authenticationInfo.principalEmail,
                entry.proto_payload.audit_log.authentication_info.principal_email
            ) as user_email,
            coalesce(
                entry.protoPayload.authenticationInfo.principalSubject,
                entry.protopayload_auditlog.authenticationInfo.principalSubject,
                entry.proto_payload.audit_log.authentication_info.principal_subject
            ) as principal_subject,
            coalesce(
                entry.protoPayload.metadata,
                entry.protopayload_auditlog.metadataJson,
                entry.proto_payload.audit_log.metadata
            ) as metadata_json,
            coalesce(
                entry.protoPayload.serviceData,
                entry.protopayload_auditlog.servicedata_v1_bigquery,
                entry.proto_payload.audit_log.service_data
            ) as service_data_json
        from (
            select *, {{ slotbook.parse_json('record', entry) }} as entry
            from {{ slotbook.archived(kind) }} as archived
        ) as parsed
    )
{%- endmacro %}


{% macro logged_events(metadata_json) -%}
    {%- set written = {'destinationTable': 'string', 'destinationTableEncryption': {'kmsKeyName': 'string'}} -%}
    {%- set job = {
        'jobName': 'string',
        'jobConfig': {
            'type': 'string', 'labels': 'map', 'loadConfig': written,
            'tableCopyConfig': dict(written, sourceTables='string'),
            'extractConfig': {'sourceTable': 'string', 'sourceModel': 'string'},
            'queryConfig': dict(
                written, query='string', queryTruncated='string', priority='string', statementType='string',
                writeDisposition='string'
            ),
        },
        'jobStatus': {'jobState': 'string', 'errorResult': {'code': 'string', 'message': 'string'}},
        'jobStats': {
            'createTime': 'string', 'startTime': 'string', 'endTime': 'string', 'totalSlotMs': 'string',
            'parentJobName': 'string', 'reservation': 'string', 'reservationUsage': 'string',
            'queryStats': {
                'totalProcessedBytes': 'string', 'totalBilledBytes': 'string', 'cacheHit': 'string',
                'referencedTables': 'string',
            },
        },
    } -%}
    {{ slotbook.parse_json(metadata_json, {'jobChange': {'job': job}, 'jobInsertion': {'job': job}}) }}
{%- endmacro %}


{% macro logged_job_texts() %}
    {{ return({
        'job_name': 'job.jobName',
        'job_type': 'job.jobConfig.type',
        'query': 'job.jobConfig.queryConfig.query',
        'priority': 'job.jobConfig.queryConfig.priority',
        'statement_type': 'job.jobConfig.queryConfig.statementType',
        'write_disposition': 'job.jobConfig.queryConfig.writeDisposition',
        'destination_name': 'coalesce(job.jobConfig.queryConfig.destinationTable, '
            'job.jobConfig.loadConfig.destinationTable, job.jobConfig.tableCopyConfig.destinationTable)',
        'state': 'job.jobStatus.jobState',
        'error_code': 'job.jobStatus.errorResult.code',
        'error_message': 'job.jobStatus.errorResult.message',
        'creation_time': 'job.jobStats.createTime',
        'start_time': 'job.jobStats.startTime',
        'end_time': 'job.jobStats.endTime',
        'total_slot_ms': 'job.jobStats.totalSlotMs',
        'total_bytes_processed': 'job.jobStats.queryStats.totalProcessedBytes',
        'total_bytes_billed': 'job.jobStats.queryStats.totalBilledBytes',
        'cache_hit': 'job.jobStats.queryStats.cacheHit',
        'parent_job_name': 'job.jobStats.parentJobName',
        'reservation_name': 'job.jobStats.reservation',
        'query_truncated': 'job.jobConfig.queryConfig.queryTruncated',
        'extracted_name': 'job.jobConfig.extractConfig.sourceTable',
        'extracted_model': 'job.jobConfig.extractConfig.sourceModel',
        'key_name': 'coalesce(job.jobConfig.queryConfig.destinationTableEncryption.kmsKeyName, '
            'job.jobConfig.loadConfig.destinationTableEncryption.kmsKeyName, '
            'job.jobConfig.tableCopyConfig.destinationTableEncryption.kmsKeyName)',
    }) }}
{% endmacro %}


{% macro logged_job_lists() %}
    {{ return({
        'table_names': 'job.jobStats.queryStats.referencedTables',
        'copied_names': 'job.jobConfig.tableCopyConfig.sourceTables',
    }) }}
{% endmacro %}
