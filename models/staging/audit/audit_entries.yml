anchors:
  - &batch {name: batch, description: The load that brought it.}
  - &file {name: file, description: "The file's number in that batch."}
  - &position {name: position, description: "The record's place in that file, from 1."}
  - &default_region {name: default_region, description: The `--region` of its load.}
  - &default_project {name: default_project, description: The `--project` of its load.}
  - &logged_time {name: logged_time, description: "The entry's own timestamp, as text."}
  - &resource_labels {name: resource_labels, description: "The labels of the logged resource, as JSON text."}
  - &user_email {name: user_email, description: Who ran the job. NULL if no record tells.}
  - &principal_subject {name: principal_subject, description: The caller as IAM spells it.}
  - &job_location {name: job_location, description: "The job's location. Only the legacy format has it."}
  - &job_name {name: job_name, description: "`projects/PROJECT/jobs/JOB`."}
  - &job_type {name: job_type, description: "QUERY, IMPORT, EXPORT or COPY."}
  - &query {name: query, description: "The SQL text, if a record had it."}
  - &priority {name: priority, description: QUERY_INTERACTIVE or QUERY_BATCH.}
  - &statement_type {name: statement_type, description: The kind of SQL statement. NULL for other jobs.}
  - &destination_name {name: destination_name, description: The resource name of the table written.}
  - &state {name: state, description: "PENDING, RUNNING or DONE."}
  - &error_code {name: error_code, description: The RPC code of a failure.}
  - &error_message {name: error_message, description: Its message.}
  - &creation_time {name: creation_time, description: "When the job was submitted, as text."}
  - &start_time {name: start_time, description: "When it started, as text."}
  - &end_time {name: end_time, description: "When it ended, as text."}
  - &total_slot_ms {name: total_slot_ms, description: "Its slot time, as text."}
  - &total_bytes_processed
    name: total_bytes_processed
    description: The bytes that it read, as text. A log leaves zero out.
  - &total_bytes_billed {name: total_bytes_billed, description: "The bytes billed, as text. A log leaves zero out."}
  - &cache_hit {name: cache_hit, description: "`true` for a cached result. A log leaves false out."}
  - &parent_job_name {name: parent_job_name, description: The resource name of its script.}
  - &reservation_name {name: reservation_name, description: The resource name of its reservation.}
  - &table_names {name: table_names, description: The resource names of the tables read.}
  - &query_truncated {name: query_truncated, description: "`true` if the log cut the SQL text short."}
  - &extracted_name {name: extracted_name, description: The resource name of the table that an extract read.}
  - &extracted_model {name: extracted_model, description: The resource name of the model that an extract read.}
  - &write_disposition {name: write_disposition, description: What a query does to a destination that has rows.}
  - &key_name {name: key_name, description: The customer's key that encrypts the table written.}
  - &copied_names {name: copied_names, description: The resource names of the tables that a copy read.}
  - &reservation_usage {name: reservation_usage, description: "Slot time by reservation, in older entries."}
  - &labels {name: labels, description: "The job's labels."}
  - &is_legacy
    name: is_legacy
    description: Whether the entry has the AuditData format, and not BigQueryAuditMetadata.
  - &problem {name: problem, description: Why the record is set aside. NULL if it is sound.}

models:
  - name: stg_audit__whole_entries
    description: One row per audit entry about a job, in either format, with the job's fields as text.
    columns:
      [*batch, *file, *position, *default_region, *default_project, *logged_time, *resource_labels, *user_email,
       *principal_subject, *job_location, *job_name, *job_type, *query, *priority, *statement_type, *destination_name,
       *state, *error_code, *error_message, *creation_time, *start_time, *end_time, *total_slot_ms,
       *total_bytes_processed, *total_bytes_billed, *cache_hit, *parent_job_name, *reservation_name,
       *write_disposition,
       *query_truncated, *extracted_name, *extracted_model, *key_name, *table_names, *copied_names, *reservation_usage,
       *labels, *is_legacy, *problem]

  - name: stg_audit__pieces
    description: One row per distinct piece of an entry that Cloud Logging split.
    columns:
      - *batch
      - *file
      - *position
      - *default_region
      - *default_project
      - *logged_time
      - *resource_labels
      - *user_email
      - *principal_subject
      - {name: metadata_json, description: "The piece's part of the payload."}
      - {name: split_uid, description: "The id that the entry's pieces share."}
      - {name: piece_index, description: "The piece's place, from 0."}
      - {name: piece_count, description: How many pieces the entry has.}
      - {name: is_complete, description: Whether all of them are loaded.}

  - name: stg_audit__split_entries
    description: One row per split entry whose pieces are all loaded, joined up. It has the place of its last piece.
    columns:
      [*batch, *file, *position, *default_region, *default_project, *logged_time, *resource_labels, *user_email,
       *principal_subject, *job_location, *job_name, *job_type, *query, *priority, *statement_type, *destination_name,
       *state, *error_code, *error_message, *creation_time, *start_time, *end_time, *total_slot_ms,
       *total_bytes_processed, *total_bytes_billed, *cache_hit, *parent_job_name, *reservation_name,
       *write_disposition,
       *query_truncated, *extracted_name, *extracted_model, *key_name, *table_names, *copied_names, *reservation_usage,
       *labels, *is_legacy, *problem]
