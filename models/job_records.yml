# The columns of a job, declared once for Google's views and for the models on the way to them.
# Each view selects exactly the columns listed for it here.
anchors:
  - &region
    name: region
    description: The region that ran the job, in lower case. BigQuery's view has no such column.
    data_type: string
  - &creation_time
    name: creation_time
    description: When the job was submitted, in UTC. Retention and placement go by it.
    data_type: timestamp
  - &project_id
    name: project_id
    description: The project that ran the job and pays for it.
    data_type: string
  - &project_number
    name: project_number
    description: That project's number, from the job's records or else the hierarchy. NULL if neither has it.
    data_type: bigint
  - &user_email
    name: user_email
    description: The person or service account that ran the job.
    data_type: string
  - &principal_subject
    name: principal_subject
    description: The same identity as IAM spells it, also for identities with no address.
    data_type: string
  - &job_id
    name: job_id
    description: The job's id, unique within its project and region.
    data_type: string
  - &job_type
    name: job_type
    description: QUERY, LOAD, EXTRACT or COPY.
    data_type: string
  - &statement_type
    name: statement_type
    description: >-
      The kind of SQL statement. NULL for other jobs and rejected ones. A SCRIPT row repeats its children's totals.
    data_type: string
  - &priority
    name: priority
    description: INTERACTIVE or BATCH, for a query.
    data_type: string
  - &start_time
    name: start_time
    description: When the job left the queue. NULL while it is pending.
    data_type: timestamp
  - &end_time
    name: end_time
    description: When the job finished. NULL until then.
    data_type: timestamp
  - &query
    name: query
    description: The SQL text, if a loaded record had it. An audit log cuts a long one short.
    data_type: string
  - &state
    name: state
    description: PENDING, RUNNING or DONE at the clock. A failed job is DONE and has an `error_result`.
    data_type: string
  - &reservation_id
    name: reservation_id
    description: >-
      The reservation, as `admin_project:LOCATION.name`. NULL on demand, and `default-pipeline` in the free shared
      pool.
    data_type: string
  - &reservation_group_path
    name: reservation_group_path
    description: The groups that the reservation belongs to.
    data_type: string[]
  - &total_bytes_processed
    name: total_bytes_processed
    description: Bytes that the whole job read. NULL until it ends, and where BigQuery hides them.
    data_type: bigint
  - &total_slot_ms
    name: total_slot_ms
    description: >-
      Slot time in milliseconds, which is not the duration. For a running job, as of its last sample. NULL if unknown.
    data_type: bigint
  - &error_result
    name: error_result
    description: Why the job failed, or NULL. The reason `stopped` means that it was cancelled.
    data_type: struct(reason string, location string, debug_info string, message string)
  - &cache_hit
    name: cache_hit
    description: Whether the result came from the cache. NULL for scripts and where no record says.
    data_type: boolean
  - &destination_table
    name: destination_table
    description: The table that the job wrote, which for a plain SELECT is a temporary one.
    data_type: struct(project_id string, dataset_id string, table_id string)
  - &referenced_tables
    name: referenced_tables
    description: The tables that the query read. Empty for copies and extracts, as in BigQuery.
    data_type: struct(project_id string, dataset_id string, table_id string)[]
  - &labels
    name: labels
    description: The job's labels.
    data_type: struct(key string, value string)[]
  - &timeline
    name: timeline
    description: Progress samples up to the clock. Each has the time since the start and the slot time so far.
    data_type: >-
      struct(elapsed_ms bigint, total_slot_ms bigint, pending_units bigint, completed_units bigint, active_units
      bigint, estimated_runnable_units bigint)[]
  - &job_stages
    name: job_stages
    description: The stages of the query plan, with their timings, row counts and steps.
    data_type: >-
      struct(name string, id bigint, start_ms bigint, end_ms bigint, input_stages bigint[], wait_ratio_avg double,
      wait_ms_avg bigint, wait_ratio_max double, wait_ms_max bigint, read_ratio_avg double, read_ms_avg bigint,
      read_ratio_max double, read_ms_max bigint, compute_ratio_avg double, compute_ms_avg bigint, compute_ratio_max
      double, compute_ms_max bigint, write_ratio_avg double, write_ms_avg bigint, write_ratio_max double, write_ms_max
      bigint, shuffle_output_bytes bigint, shuffle_output_bytes_spilled bigint, records_read bigint, records_written
      bigint, parallel_inputs bigint, completed_parallel_inputs bigint, status string, steps struct(kind string,
      substeps string[])[], slot_ms bigint, compute_mode string)[]
  - &total_bytes_billed
    name: total_bytes_billed
    description: >-
      Bytes that the whole job costs on demand, minimums included. Filled in a reservation too, where they are not
      charged.
    data_type: bigint
  - &transaction_id
    name: transaction_id
    description: The multi-statement transaction that the job ran in.
    data_type: string
  - &parent_job_id
    name: parent_job_id
    description: The script that the job is a statement of.
    data_type: string
  - &session_info
    name: session_info
    description: The session that the job ran in.
    data_type: struct(session_id string)
  - &dml_statistics
    name: dml_statistics
    description: The rows that a DML statement inserted, deleted and updated.
    data_type: struct(inserted_row_count bigint, deleted_row_count bigint, updated_row_count bigint)
  - &total_modified_partitions
    name: total_modified_partitions
    description: The number of partitions that the job changed. Only exports have it.
    data_type: bigint
  - &bi_engine_statistics
    name: bi_engine_statistics
    description: Whether BI Engine accelerated the query, and why not.
    data_type: >-
      struct(bi_engine_mode string, bi_engine_reasons struct(code string, message string)[], acceleration_mode string)
  - &query_info
    name: query_info
    description: >-
      Resource warnings, performance insights, the optimizer's details as JSON text, and the hash that runs of one
      query share. Only exports have the hash.
    data_type: >-
      struct(resource_warning string, optimization_details string, query_hashes struct(normalized_literals string),
      performance_insights struct(avg_previous_execution_ms bigint, stage_performance_standalone_insights
      struct(stage_id bigint, slot_contention boolean, insufficient_shuffle_quota boolean, bi_engine_reasons
      struct(code string, message string)[], high_cardinality_joins struct(left_rows bigint, right_rows bigint,
      output_rows bigint, step_index bigint)[], partition_skew struct(skew_sources struct(stage_id bigint)[]))[],
      stage_performance_change_insights struct(stage_id bigint, input_data_change struct(records_read_diff_percentage
      double))[]))
  - &transferred_bytes
    name: transferred_bytes
    description: Bytes moved between clouds.
    data_type: bigint
  - &materialized_view_statistics
    name: materialized_view_statistics
    description: The materialized views considered for the query, and why each was used or not.
    data_type: >-
      struct(materialized_view struct(table_reference struct(project_id string, dataset_id string, table_id string),
      chosen boolean, estimated_bytes_saved bigint, rejected_reason string)[])
  - &edition
    name: edition
    description: The edition of the reservation. NULL on demand.
    data_type: string
  - &job_creation_reason
    name: job_creation_reason
    description: Why BigQuery made a job for a query that might have run without one.
    data_type: struct(code string)
  - &continuous_query_info
    name: continuous_query_info
    description: How far a continuous query has got. Only exports have it.
    data_type: struct(output_watermark timestamp)
  - &continuous
    name: continuous
    description: Whether the job is a continuous query.
    data_type: boolean
  - &query_dialect
    name: query_dialect
    description: The SQL dialect. From REST records it is GOOGLE_SQL or LEGACY_SQL, never a DEFAULT_ form.
    data_type: string
  - &metadata_cache_statistics
    name: metadata_cache_statistics
    description: Whether each table's metadata cache was used, and how stale it was.
    data_type: >-
      struct(table_metadata_cache_usage struct(table_reference struct(project_id string, dataset_id string, table_id
      string), unused_reason string, explanation string, staleness_seconds bigint)[])
  - &search_statistics
    name: search_statistics
    description: How the query used search indexes.
    data_type: >-
      struct(index_usage_mode string, index_unused_reasons struct(code string, message string, base_table
      struct(project_id string, dataset_id string, table_id string), index_name string)[], index_pruning_stats
      struct(base_table struct(project_id string, dataset_id string, table_id string),
      pre_index_pruning_parallel_input_count bigint, post_index_pruning_parallel_input_count bigint, index_id
      string)[])
  - &vector_search_statistics
    name: vector_search_statistics
    description: How the query used vector indexes.
    data_type: >-
      struct(index_usage_mode string, index_unused_reasons struct(code string, message string, base_table
      struct(project_id string, dataset_id string, table_id string), index_name string)[], stored_columns_usages
      struct(is_query_accelerated boolean, base_table struct(project_id string, dataset_id string, table_id string),
      stored_columns_unused_reasons struct(code string, message string, uncovered_columns string[])[])[])
  - &total_services_sku_slot_ms
    name: total_services_sku_slot_ms
    description: Slot time spent in other services and billed under the services SKU.
    data_type: bigint
  - &external_service_costs
    name: external_service_costs
    description: What the job used of each external service.
    data_type: >-
      struct(external_service string, bytes_processed bigint, bytes_billed bigint, slot_ms bigint, reserved_slot_count
      bigint, billing_method string)[]
  - &query_info_without_details
    name: query_info
    description: >-
      Resource warnings, performance insights, and the hash that runs of one query share. Only exports have the hash.
    data_type: >-
      struct(resource_warning string, query_hashes struct(normalized_literals string), performance_insights
      struct(avg_previous_execution_ms bigint, stage_performance_standalone_insights struct(stage_id bigint,
      slot_contention boolean, insufficient_shuffle_quota boolean, bi_engine_reasons struct(code string, message
      string)[], high_cardinality_joins struct(left_rows bigint, right_rows bigint, output_rows bigint, step_index
      bigint)[], partition_skew struct(skew_sources struct(stage_id bigint)[]))[], stage_performance_change_insights
      struct(stage_id bigint, input_data_change struct(records_read_diff_percentage double))[]))
  - &folder_numbers
    name: folder_numbers
    description: The folders that held the project when the job was created, nearest first. Empty if none or unknown.
    data_type: bigint[]
  - &period_start
    name: period_start
    description: The start of the second, in UTC.
    data_type: timestamp
  - &period_slot_ms
    name: period_slot_ms
    description: >-
      Slot time in this second. Observed if imported, else estimated, as `timeline_evidence` tells. It adds up to the
      job's total, is 0 while pending, and is NULL if the job's slot time is unknown.
    data_type: bigint
  - &job_creation_time
    name: job_creation_time
    description: When the job was submitted.
    data_type: timestamp
  - &job_start_time
    name: job_start_time
    description: When the job left the queue. NULL while it is pending.
    data_type: timestamp
  - &job_end_time
    name: job_end_time
    description: When the job finished. NULL until then.
    data_type: timestamp
  - &period_state
    name: state
    description: The job's state at the end of this second.
    data_type: string
  - &period_shuffle_ram_usage_ratio
    name: period_shuffle_ram_usage_ratio
    description: The share of shuffle memory in use. NULL unless the second was imported.
    data_type: double
  - &period_estimated_runnable_units
    name: period_estimated_runnable_units
    description: >-
      Units of work that could run at once, as imported or as of the latest sample. NULL before the first sample.
    data_type: bigint
  - &job_key {name: job_key, description: "A 63-bit hash of the job's region, project and id."}
  - &child_job_count {name: child_job_count, description: "How many children a script's REST record counts."}
  - &source_tables
    name: source_tables
    description: The tables that a copy or extract read. Empty if the job is known only from a view export.
  - &is_query_truncated {name: is_query_truncated, description: Whether `query` is a text that a log cut short.}
  - &query_text_hash
    name: query_text_hash
    description: A hash of the SQL text, whatever its comments and layout. NULL if no record has the whole text.
  - &comment_dbt_model {name: comment_dbt_model, description: "The `node_id` in dbt's query comment."}
  - &label_dbt_model {name: label_dbt_model, description: "The label that names a dbt model, which may be cut short."}
  - &model_type
    name: model_type
    description: The type of model that `CREATE MODEL` made, from the job's statistics or its text. NULL if unknown.
  - &is_spark {name: is_spark, description: Whether a REST record shows that it is a Spark procedure.}
  - &feature_traces
    name: feature_traces
    description: >-
      Fields and phrases of the job's records, such as `kmsKeyName` or `ML.PREDICT`, that tell of a feature which not
      every edition has. `int_job_signs` reads them.
  - &write_disposition
    name: write_disposition
    description: What a query does to its destination, such as `WRITE_TRUNCATE`. NULL in a view export.
  - &ddl_operation
    name: ddl_operation
    description: What a DDL statement did, such as `REPLACE` or `SKIP`. Only REST records have it.
  - &has_table_list
    name: has_table_list
    description: >-
      False if the job is known only from a redacted listing or an export without `referenced_tables`, so that an empty
      list tells nothing.
  - &observed_time {name: observed_time, description: When a log or a timeline export saw the job.}
  - &last_observed_time {name: last_observed_time, description: "The job's end, else the latest time in its records."}
  - &timeline_from {name: timeline_from, description: "No second of the job's timeline is earlier."}
  - &timeline_to {name: timeline_to, description: "No second of the job's timeline is later."}
  - &is_redacted {name: is_redacted, description: "Whether a listing hid the job's user and costs."}
  - &has_reservation_column
    name: has_reservation_column
    description: False if its export had no `reservation_id` column, so NULL tells nothing.
  - &has_statement_type_column
    name: has_statement_type_column
    description: False if its export had no `statement_type` column.
  - &has_imported_seconds
    name: has_imported_seconds
    description: Whether rows of a JOBS_TIMELINE export tell of the job.
  - &source {name: source, description: "`export`, `timeline_export`, `rest` or `audit`."}
  - &batch {name: batch, description: "The load that brought the record. For a job, the last that touched it."}
  - &file {name: file, description: "The file's number in that batch."}
  - &position {name: position, description: "The record's place in that file, from 1."}
  - &problem {name: problem, description: Why the record is set aside. NULL if it is sound.}
  - &organization_key
    name: organization_key
    description: The organization when the job was created, or 0 for the one that no record names.
  - &organization_id {name: organization_id, description: "The organization's number, if known."}
  - &is_rewound {name: is_rewound, description: "Whether the clock is before the job's last observation."}
  - &open_query_info
    name: query_info_without_details
    description: >-
      `query_info` as the views without `optimization_details` have it.
  - &is_unfinished {name: is_unfinished, description: Whether the job is not DONE at the clock.}

models:
  - name: jobs
    description: >-
      Which jobs did this project run? BigQuery's JOBS, for all regions. One row per job of the current project, as of
      the clock and within retention.
    config: {contract: {enforced: true}}
    columns: &jobs_columns
      [*region, *creation_time, *project_id, *project_number, *user_email, *principal_subject, *job_id, *job_type,
       *statement_type, *priority, *start_time, *end_time, *query, *state, *reservation_id, *reservation_group_path,
       *total_bytes_processed, *total_slot_ms, *error_result, *cache_hit, *destination_table, *referenced_tables,
       *labels, *timeline, *job_stages, *total_bytes_billed, *transaction_id, *parent_job_id, *session_info,
       *dml_statistics, *total_modified_partitions, *bi_engine_statistics, *query_info, *transferred_bytes,
       *materialized_view_statistics, *edition, *job_creation_reason, *continuous_query_info, *continuous,
       *query_dialect, *metadata_cache_statistics, *search_statistics, *vector_search_statistics,
       *total_services_sku_slot_ms, *external_service_costs]

  - name: jobs_by_project
    description: >-
      Which jobs did this project run? BigQuery's JOBS_BY_PROJECT, for all regions. One row per job of the current
      project, as of the clock and within retention.
    config: {contract: {enforced: true}}
    columns: *jobs_columns

  - name: jobs_by_user
    description: >-
      Which jobs did this user run? BigQuery's JOBS_BY_USER, for all regions. One row per job of the current project
      that the current principal ran, as of the clock and within retention.
    config: {contract: {enforced: true}}
    columns:
      [*region, *creation_time, *project_id, *project_number, *user_email, *principal_subject, *job_id, *job_type,
       *statement_type, *priority, *start_time, *end_time, *query, *state, *reservation_id, *reservation_group_path,
       *total_bytes_processed, *total_slot_ms, *error_result, *cache_hit, *destination_table, *referenced_tables,
       *labels, *timeline, *job_stages, *total_bytes_billed, *transaction_id, *parent_job_id, *session_info,
       *dml_statistics, *total_modified_partitions, *bi_engine_statistics, *query_info_without_details,
       *transferred_bytes, *materialized_view_statistics, *edition, *job_creation_reason, *continuous_query_info,
       *continuous, *query_dialect, *metadata_cache_statistics, *search_statistics, *vector_search_statistics,
       *total_services_sku_slot_ms, *external_service_costs]

  - name: jobs_by_folder
    description: >-
      Which jobs did this folder run? BigQuery's JOBS_BY_FOLDER, for all regions. One row per job of the current
      project's parent folder and every folder below it, as of the clock and within retention.
    config: {contract: {enforced: true}}
    columns:
      [*region, *creation_time, *project_id, *project_number, *folder_numbers, *user_email, *principal_subject,
       *job_id, *job_type, *statement_type, *priority, *start_time, *end_time, *state, *reservation_id,
       *reservation_group_path, *total_bytes_processed, *total_slot_ms, *error_result, *cache_hit, *destination_table,
       *referenced_tables, *labels, *timeline, *job_stages, *total_bytes_billed, *transaction_id, *parent_job_id,
       *session_info, *dml_statistics, *total_modified_partitions, *bi_engine_statistics, *query_info_without_details,
       *transferred_bytes, *materialized_view_statistics, *edition, *job_creation_reason, *continuous_query_info,
       *continuous, *query_dialect, *metadata_cache_statistics, *search_statistics, *vector_search_statistics,
       *total_services_sku_slot_ms, *external_service_costs]

  - name: jobs_by_organization
    description: >-
      Which jobs did this organization run? BigQuery's JOBS_BY_ORGANIZATION, for all regions. One row per job of the
      current project's organization, as of the clock and within retention.
    config: {contract: {enforced: true}}
    columns:
      [*region, *creation_time, *project_id, *project_number, *user_email, *principal_subject, *job_id, *job_type,
       *statement_type, *priority, *start_time, *end_time, *state, *reservation_id, *reservation_group_path,
       *total_bytes_processed, *total_slot_ms, *error_result, *cache_hit, *destination_table, *referenced_tables,
       *labels, *timeline, *job_stages, *total_bytes_billed, *transaction_id, *parent_job_id, *session_info,
       *total_modified_partitions, *bi_engine_statistics, *query_info_without_details, *transferred_bytes,
       *materialized_view_statistics, *edition, *job_creation_reason, *continuous_query_info, *continuous,
       *query_dialect, *metadata_cache_statistics, *search_statistics, *vector_search_statistics,
       *total_services_sku_slot_ms, *external_service_costs]

  - name: jobs_timeline
    description: >-
      How many slots did the jobs of this project use in each second? BigQuery's JOBS_TIMELINE, for all regions. One row
      per second in the life of each job of the current project, as of the clock and within retention.
    config: {contract: {enforced: true}}
    columns: &jobs_timeline_columns
      [*region, *period_start, *period_slot_ms, *project_id, *project_number, *user_email, *principal_subject, *job_id,
       *job_type, *labels, *statement_type, *priority, *parent_job_id, *job_creation_time, *job_start_time,
       *job_end_time, *period_state, *reservation_id, *reservation_group_path, *edition, *total_bytes_billed,
       *total_bytes_processed, *error_result, *cache_hit, *period_shuffle_ram_usage_ratio,
       *period_estimated_runnable_units, *transaction_id]

  - name: jobs_timeline_by_project
    description: >-
      How many slots did the jobs of this project use in each second? BigQuery's JOBS_TIMELINE_BY_PROJECT, for all
      regions. One row per second in the life of each job of the current project, as of the clock and within retention.
    config: {contract: {enforced: true}}
    columns: *jobs_timeline_columns

  - name: jobs_timeline_by_user
    description: >-
      How many slots did the jobs of this user use in each second? BigQuery's JOBS_TIMELINE_BY_USER, for all regions.
      One row per second in the life of each job of the current project that the current principal ran, as of the clock
      and within retention.
    config: {contract: {enforced: true}}
    columns: *jobs_timeline_columns

  - name: jobs_timeline_by_folder
    description: >-
      How many slots did the jobs of this folder use in each second? BigQuery's JOBS_TIMELINE_BY_FOLDER, for all
      regions. One row per second in the life of each job of the current project's parent folder and every folder below
      it, as of the clock and within retention.
    config: {contract: {enforced: true}}
    columns:
      [*region, *period_start, *period_slot_ms, *project_id, *project_number, *folder_numbers, *user_email,
       *principal_subject, *job_id, *job_type, *statement_type, *priority, *parent_job_id, *job_creation_time,
       *job_start_time, *job_end_time, *period_state, *reservation_id, *reservation_group_path, *edition,
       *total_bytes_billed, *total_bytes_processed, *error_result, *cache_hit, *period_shuffle_ram_usage_ratio,
       *period_estimated_runnable_units, *transaction_id]

  - name: jobs_timeline_by_organization
    description: >-
      How many slots did the jobs of this organization use in each second? BigQuery's JOBS_TIMELINE_BY_ORGANIZATION, for
      all regions. One row per second in the life of each job of the current project's organization, as of the clock and
      within retention.
    config: {contract: {enforced: true}}
    columns:
      [*region, *period_start, *period_slot_ms, *project_id, *project_number, *folder_numbers, *user_email,
       *principal_subject, *job_id, *job_type, *statement_type, *priority, *parent_job_id, *job_creation_time,
       *job_start_time, *job_end_time, *period_state, *reservation_id, *reservation_group_path, *edition,
       *total_bytes_billed, *total_bytes_processed, *error_result, *cache_hit, *period_shuffle_ram_usage_ratio,
       *period_estimated_runnable_units]

  - name: region_us__jobs_by_folder
    description: >-
      `jobs_by_folder` in the US multi-region, with exactly Google's columns.
    columns: &regional_jobs_by_folder
      [*creation_time, *project_id, *project_number, *folder_numbers, *user_email, *principal_subject, *job_id,
       *job_type, *statement_type, *priority, *start_time, *end_time, *state, *reservation_id, *reservation_group_path,
       *total_bytes_processed, *total_slot_ms, *error_result, *cache_hit, *destination_table, *referenced_tables,
       *labels, *timeline, *job_stages, *total_bytes_billed, *transaction_id, *parent_job_id, *session_info,
       *dml_statistics, *total_modified_partitions, *bi_engine_statistics, *query_info_without_details,
       *transferred_bytes, *materialized_view_statistics, *edition, *job_creation_reason, *continuous_query_info,
       *continuous, *query_dialect, *metadata_cache_statistics, *search_statistics, *vector_search_statistics,
       *total_services_sku_slot_ms, *external_service_costs]

  - name: region_eu__jobs_by_folder
    description: >-
      `jobs_by_folder` in the EU multi-region, with exactly Google's columns.
    columns: *regional_jobs_by_folder

  - name: region_us__jobs_by_organization
    description: >-
      `jobs_by_organization` in the US multi-region, with exactly Google's columns.
    columns: &regional_jobs_by_organization
      [*creation_time, *project_id, *project_number, *user_email, *principal_subject, *job_id, *job_type,
       *statement_type, *priority, *start_time, *end_time, *state, *reservation_id, *reservation_group_path,
       *total_bytes_processed, *total_slot_ms, *error_result, *cache_hit, *destination_table, *referenced_tables,
       *labels, *timeline, *job_stages, *total_bytes_billed, *transaction_id, *parent_job_id, *session_info,
       *total_modified_partitions, *bi_engine_statistics, *query_info_without_details, *transferred_bytes,
       *materialized_view_statistics, *edition, *job_creation_reason, *continuous_query_info, *continuous,
       *query_dialect, *metadata_cache_statistics, *search_statistics, *vector_search_statistics,
       *total_services_sku_slot_ms, *external_service_costs]

  - name: region_eu__jobs_by_organization
    description: >-
      `jobs_by_organization` in the EU multi-region, with exactly Google's columns.
    columns: *regional_jobs_by_organization

  - name: region_us__jobs_timeline_by_organization
    description: >-
      `jobs_timeline_by_organization` in the US multi-region, with exactly Google's columns.
    columns: &regional_jobs_timeline_by_organization
      [*period_start, *period_slot_ms, *project_id, *project_number, *folder_numbers, *user_email, *principal_subject,
       *job_id, *job_type, *statement_type, *priority, *parent_job_id, *job_creation_time, *job_start_time,
       *job_end_time, *period_state, *reservation_id, *reservation_group_path, *edition, *total_bytes_billed,
       *total_bytes_processed, *error_result, *cache_hit, *period_shuffle_ram_usage_ratio,
       *period_estimated_runnable_units]

  - name: region_eu__jobs_timeline_by_organization
    description: >-
      `jobs_timeline_by_organization` in the EU multi-region, with exactly Google's columns.
    columns: *regional_jobs_timeline_by_organization

  - name: stg_rest__jobs
    description: One job event per Job resource or `jobs.list` item.
    columns: &job_event_columns
      [*creation_time, *project_id, *project_number, *folder_numbers, *user_email, *principal_subject, *job_id,
       *job_type, *statement_type, *priority, *start_time, *end_time, *query, *state, *reservation_id,
       *reservation_group_path, *total_bytes_processed, *total_slot_ms, *error_result, *cache_hit, *destination_table,
       *referenced_tables, *labels, *timeline, *job_stages, *total_bytes_billed, *transaction_id, *parent_job_id,
       *session_info, *dml_statistics, *total_modified_partitions, *bi_engine_statistics, *query_info,
       *transferred_bytes, *materialized_view_statistics, *edition, *job_creation_reason, *continuous_query_info,
       *continuous, *query_dialect, *metadata_cache_statistics, *search_statistics, *vector_search_statistics,
       *total_services_sku_slot_ms, *external_service_costs, *region, *child_job_count, *source_tables,
       *is_query_truncated, *observed_time, *is_redacted, *has_reservation_column, *has_statement_type_column,
       *model_type, *is_spark, *feature_traces, *write_disposition, *ddl_operation, *has_table_list,
       *source, *batch, *file, *position, *problem]

  - name: stg_exports__jobs
    description: One job event per row of a JOBS export. Columns that the export lacks are NULL.
    columns: *job_event_columns

  - name: stg_audit__jobs
    description: >-
      One job event per audit entry about a job. The reason of an error is estimated from its code and message.
    columns: *job_event_columns

  - name: stg_exports__timeline_rows
    description: One row per row of a JOBS_TIMELINE export, typed and judged.
    columns:
      [*project_id, *project_number, *folder_numbers, *user_email, *principal_subject, *job_id, *job_type, *labels,
       *statement_type, *priority, *parent_job_id, *state, *reservation_id, *reservation_group_path, *edition,
       *total_bytes_billed, *total_bytes_processed, *error_result, *cache_hit, *transaction_id, *region, *creation_time,
       *start_time, *end_time, *period_start, *period_slot_ms, *period_shuffle_ram_usage_ratio,
       *period_estimated_runnable_units, *has_reservation_column, *has_statement_type_column, *batch, *file, *position,
       *problem]

  - name: int_timeline_rows
    description: Internal. Every imported timeline row, repeats included.
    columns:
      [*job_key, *project_id, *project_number, *folder_numbers, *user_email, *principal_subject, *job_id, *job_type,
       *labels, *statement_type, *priority, *parent_job_id, *state, *reservation_id, *reservation_group_path, *edition,
       *total_bytes_billed, *total_bytes_processed, *error_result, *cache_hit, *transaction_id, *region, *creation_time,
       *start_time, *end_time, *period_start, *period_slot_ms, *period_shuffle_ram_usage_ratio,
       *period_estimated_runnable_units, *has_reservation_column, *has_statement_type_column, *batch, *file, *position,
       *problem]

  - name: int_timeline_events
    description: Internal. One job event per job and timeline export, from the columns that its rows repeat.
    columns: *job_event_columns

  - name: int_job_events
    description: >-
      Internal. One row per loaded record of a job, from any source, repeats included. A record that cannot be true has
      a `problem` and counts nowhere.
    columns:
      [*job_key, *region, *creation_time, *project_id, *project_number, *folder_numbers, *user_email,
       *principal_subject, *job_id, *job_type, *statement_type, *priority, *start_time, *end_time, *query, *state,
       *reservation_id, *reservation_group_path, *total_bytes_processed, *total_slot_ms, *error_result, *cache_hit,
       *destination_table, *referenced_tables, *labels, *timeline, *job_stages, *total_bytes_billed, *transaction_id,
       *parent_job_id, *session_info, *dml_statistics, *total_modified_partitions, *bi_engine_statistics, *query_info,
       *transferred_bytes, *materialized_view_statistics, *edition, *job_creation_reason, *continuous_query_info,
       *continuous, *query_dialect, *metadata_cache_statistics, *search_statistics, *vector_search_statistics,
       *total_services_sku_slot_ms, *external_service_costs, *child_job_count, *source_tables, *is_query_truncated,
       *query_text_hash, *comment_dbt_model, *label_dbt_model, *model_type, *is_spark, *feature_traces,
       *write_disposition, *ddl_operation, *has_table_list,
       *last_observed_time, *timeline_from, *timeline_to,
       *has_reservation_column, *has_statement_type_column, *is_redacted, *source, *batch, *file, *position, *problem]

  - name: int_jobs_seen_again
    description: Internal. One row per job that has several records, or a record from a timeline export.
    columns:
      - *job_key
      - {name: first_time, description: The earliest creation time in its records.}
      - {name: last_time, description: The latest.}
      - {name: is_repeat, description: "Whether its records are all the same, and so need no merging."}
      - {name: first_batch, description: The load that brought its first record.}
      - {name: first_file, description: That record's file in the load.}
      - {name: first_position, description: That record's place in the file.}
      - {name: batch, description: The load that brought its last record.}

  - name: int_merged_jobs
    description: >-
      Internal. One row per job that has several records or imported seconds. The most advanced state wins, and each
      column takes its best value among the records in that state, whatever order they came in.
    columns: &merged_job_columns
      [*job_key, *region, *creation_time, *project_id, *project_number, *folder_numbers, *user_email,
       *principal_subject, *job_id, *job_type, *statement_type, *priority, *start_time, *end_time, *query, *state,
       *reservation_id, *reservation_group_path, *total_bytes_processed, *total_slot_ms, *error_result, *cache_hit,
       *destination_table, *referenced_tables, *labels, *timeline, *job_stages, *total_bytes_billed, *transaction_id,
       *parent_job_id, *session_info, *dml_statistics, *total_modified_partitions, *bi_engine_statistics, *query_info,
       *transferred_bytes, *materialized_view_statistics, *edition, *job_creation_reason, *continuous_query_info,
       *continuous, *query_dialect, *metadata_cache_statistics, *search_statistics, *vector_search_statistics,
       *total_services_sku_slot_ms, *external_service_costs, *child_job_count, *source_tables, *is_query_truncated,
       *query_text_hash, *comment_dbt_model, *label_dbt_model, *model_type, *is_spark, *feature_traces,
       *write_disposition, *ddl_operation, *has_table_list,
       *last_observed_time, *timeline_from, *timeline_to,
       *has_reservation_column, *has_statement_type_column, *is_redacted, *has_imported_seconds, *source, *batch]

  - name: int_jobs
    description: Internal. One row per job, over all history, as last seen.
    columns: *merged_job_columns

  - name: int_placed_jobs
    description: Internal. One row per job, with the folders and organization that held its project when it was created.
    columns:
      [*job_key, *region, *creation_time, *project_id, *project_number, *folder_numbers, *user_email,
       *principal_subject, *job_id, *job_type, *statement_type, *priority, *start_time, *end_time, *query, *state,
       *reservation_id, *reservation_group_path, *total_bytes_processed, *total_slot_ms, *error_result, *cache_hit,
       *destination_table, *referenced_tables, *labels, *timeline, *job_stages, *total_bytes_billed, *transaction_id,
       *parent_job_id, *session_info, *dml_statistics, *total_modified_partitions, *bi_engine_statistics, *query_info,
       *transferred_bytes, *materialized_view_statistics, *edition, *job_creation_reason, *continuous_query_info,
       *continuous, *query_dialect, *metadata_cache_statistics, *search_statistics, *vector_search_statistics,
       *total_services_sku_slot_ms, *external_service_costs, *child_job_count, *source_tables, *is_query_truncated,
       *query_text_hash, *comment_dbt_model, *label_dbt_model, *model_type, *is_spark, *feature_traces,
       *write_disposition, *ddl_operation, *has_table_list,
       *last_observed_time, *timeline_from, *timeline_to,
       *has_reservation_column, *has_statement_type_column, *is_redacted, *has_imported_seconds, *source, *batch,
       *organization_key, *organization_id]

  - name: int_jobs_at_the_clock
    description: Internal. One row per job created by the clock, as it was then.
    columns:
      [*job_key, *region, *creation_time, *project_id, *project_number, *folder_numbers, *user_email,
       *principal_subject, *job_id, *job_type, *statement_type, *priority, *start_time, *end_time, *query, *state,
       *reservation_id, *reservation_group_path, *total_bytes_processed, *total_slot_ms, *error_result, *cache_hit,
       *destination_table, *referenced_tables, *labels, *timeline, *job_stages, *total_bytes_billed, *transaction_id,
       *parent_job_id, *session_info, *dml_statistics, *total_modified_partitions, *bi_engine_statistics, *query_info,
       *transferred_bytes, *materialized_view_statistics, *edition, *job_creation_reason, *continuous_query_info,
       *continuous, *query_dialect, *metadata_cache_statistics, *search_statistics, *vector_search_statistics,
       *total_services_sku_slot_ms, *external_service_costs, *child_job_count, *source_tables, *is_query_truncated,
       *query_text_hash, *comment_dbt_model, *label_dbt_model, *model_type, *is_spark, *feature_traces,
       *write_disposition, *ddl_operation, *has_table_list,
       *last_observed_time, *timeline_from, *timeline_to,
       *has_reservation_column, *has_statement_type_column, *is_redacted, *has_imported_seconds, *source, *batch,
       *organization_key, *organization_id, *is_rewound, *is_unfinished, *open_query_info]

  - name: int_seconds_at_the_clock
    description: Internal. One row per second of each job in `int_jobs_at_the_clock`, up to the clock.
    columns:
      [*region, *period_start, *period_slot_ms, *period_shuffle_ram_usage_ratio, *period_estimated_runnable_units,
       *job_creation_time, *job_start_time, *job_end_time, *project_id, *project_number, *folder_numbers, *user_email,
       *principal_subject, *job_id, *job_type, *labels, *statement_type, *priority, *parent_job_id, *period_state,
       *reservation_id, *reservation_group_path, *edition, *total_bytes_billed, *total_bytes_processed, *error_result,
       *cache_hit, *transaction_id, *creation_time, *is_unfinished, *organization_key,
       {name: scope_project_id, description: The current project.},
       {name: scope_folder_number, description: Its parent folder.},
       {name: scope_organization_key, description: Its organization.},
       {name: has_many_projects, description: As in `current_scope`.},
       {name: has_many_folders, description: As in `current_scope`.},
       {name: has_many_organizations, description: As in `current_scope`.}]
