# Each column is declared once, and each view selects the columns listed for it here.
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
    description: The SQL text, if a loaded record had it.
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
    description: The tables that the query read.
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

models:
  - name: jobs
    description: >-
      BigQuery's JOBS, for all regions. One row per job of the current project, as of the clock and within retention.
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
      BigQuery's JOBS_BY_PROJECT, for all regions. One row per job of the current project, as of the clock and within
      retention.
    config: {contract: {enforced: true}}
    columns: *jobs_columns

  - name: jobs_by_user
    description: >-
      BigQuery's JOBS_BY_USER, for all regions. One row per job of the current project that the current principal ran,
      as of the clock and within retention.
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
      BigQuery's JOBS_BY_FOLDER, for all regions. One row per job of the current project's parent folder and every
      folder below it, as of the clock and within retention.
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
      BigQuery's JOBS_BY_ORGANIZATION, for all regions. One row per job of the current project's organization, as of
      the clock and within retention.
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
      BigQuery's JOBS_TIMELINE, for all regions. One row per second in the life of each job of the current project, as
      of the clock and within retention.
    config: {contract: {enforced: true}}
    columns: &jobs_timeline_columns
      [*region, *period_start, *period_slot_ms, *project_id, *project_number, *user_email, *principal_subject, *job_id,
       *job_type, *labels, *statement_type, *priority, *parent_job_id, *job_creation_time, *job_start_time,
       *job_end_time, *period_state, *reservation_id, *reservation_group_path, *edition, *total_bytes_billed,
       *total_bytes_processed, *error_result, *cache_hit, *period_shuffle_ram_usage_ratio,
       *period_estimated_runnable_units, *transaction_id]

  - name: jobs_timeline_by_project
    description: >-
      BigQuery's JOBS_TIMELINE_BY_PROJECT, for all regions. One row per second in the life of each job of the current
      project, as of the clock and within retention.
    config: {contract: {enforced: true}}
    columns: *jobs_timeline_columns

  - name: jobs_timeline_by_user
    description: >-
      BigQuery's JOBS_TIMELINE_BY_USER, for all regions. One row per second in the life of each job of the current
      project that the current principal ran, as of the clock and within retention.
    config: {contract: {enforced: true}}
    columns: *jobs_timeline_columns

  - name: jobs_timeline_by_folder
    description: >-
      BigQuery's JOBS_TIMELINE_BY_FOLDER, for all regions. One row per second in the life of each job of the current
      project's parent folder and every folder below it, as of the clock and within retention.
    config: {contract: {enforced: true}}
    columns:
      [*region, *period_start, *period_slot_ms, *project_id, *project_number, *folder_numbers, *user_email,
       *principal_subject, *job_id, *job_type, *statement_type, *priority, *parent_job_id, *job_creation_time,
       *job_start_time, *job_end_time, *period_state, *reservation_id, *reservation_group_path, *edition,
       *total_bytes_billed, *total_bytes_processed, *error_result, *cache_hit, *period_shuffle_ram_usage_ratio,
       *period_estimated_runnable_units, *transaction_id]

  - name: jobs_timeline_by_organization
    description: >-
      BigQuery's JOBS_TIMELINE_BY_ORGANIZATION, for all regions. One row per second in the life of each job of the
      current project's organization, as of the clock and within retention.
    config: {contract: {enforced: true}}
    columns:
      [*region, *period_start, *period_slot_ms, *project_id, *project_number, *folder_numbers, *user_email,
       *principal_subject, *job_id, *job_type, *statement_type, *priority, *parent_job_id, *job_creation_time,
       *job_start_time, *job_end_time, *period_state, *reservation_id, *reservation_group_path, *edition,
       *total_bytes_billed, *total_bytes_processed, *error_result, *cache_hit, *period_shuffle_ram_usage_ratio,
       *period_estimated_runnable_units]
