anchors:
  - &region
    name: region
    data_type: string
    description: The region, in lower case. The region schemas leave it out.
  - &project_id {name: project_id, data_type: string, description: "The project that holds the dataset."}
  - &project_number
    name: project_number
    data_type: bigint
    description: Its number. NULL if neither the export nor a hierarchy file has it.
  - &table_catalog {name: table_catalog, data_type: string, description: "The same as `project_id`."}
  - &table_schema {name: table_schema, data_type: string, description: "The dataset."}
  - &table_name {name: table_name, data_type: string, description: "The table or materialized view."}
  - &creation_time {name: creation_time, data_type: timestamp, description: "When it was created."}
  - &total_rows {name: total_rows, data_type: bigint, description: "Its rows."}
  - &total_partitions
    name: total_partitions
    data_type: bigint
    description: Its partitions, or 0 if it is not partitioned.
  - &total_logical_bytes {name: total_logical_bytes, data_type: bigint, description: "Its size before compression."}
  - &active_logical_bytes
    name: active_logical_bytes
    data_type: bigint
    description: The part of that which changed in the last 90 days.
  - &long_term_logical_bytes {name: long_term_logical_bytes, data_type: bigint, description: "The part that did not."}
  - &current_physical_bytes
    name: current_physical_bytes
    data_type: bigint
    description: The compressed size of its present content.
  - &total_physical_bytes
    name: total_physical_bytes
    data_type: bigint
    description: Its compressed size with time travel, and without fail-safe.
  - &active_physical_bytes
    name: active_physical_bytes
    data_type: bigint
    description: The part of that which changed in the last 90 days, time travel included.
  - &long_term_physical_bytes {name: long_term_physical_bytes, data_type: bigint, description: "The part that did not."}
  - &time_travel_physical_bytes
    name: time_travel_physical_bytes
    data_type: bigint
    description: Compressed bytes of earlier content that can still be queried.
  - &storage_last_modified_time
    name: storage_last_modified_time
    data_type: timestamp
    description: When data was last written to it.
  - &deleted {name: deleted, data_type: boolean, description: "Whether it was dropped."}
  - &table_type
    name: table_type
    data_type: string
    description: Such as BASE TABLE, MATERIALIZED VIEW, CLONE or SNAPSHOT.
  - &managed_table_type {name: managed_table_type, data_type: string, description: "Such as NATIVE or BIGLAKE."}
  - &fail_safe_physical_bytes
    name: fail_safe_physical_bytes
    data_type: bigint
    description: Compressed bytes kept for 7 days after time travel.
  - &last_metadata_index_refresh_time
    name: last_metadata_index_refresh_time
    data_type: timestamp
    description: When its metadata index was last refreshed.
  - &table_deletion_reason {name: table_deletion_reason, data_type: string, description: "Why it was dropped."}
  - &table_deletion_time {name: table_deletion_time, data_type: timestamp, description: "When it was dropped."}
  - &folder_numbers
    name: folder_numbers
    data_type: "bigint[]"
    description: The folders above the project, nearest first.
  - &usage_date {name: usage_date, data_type: date, description: "The billing day, in US Pacific time."}
  - &billable_total_logical_usage
    name: billable_total_logical_usage
    data_type: bigint
    description: Billed logical MiB-seconds. 0 on physical billing.
  - &billable_active_logical_usage
    name: billable_active_logical_usage
    data_type: bigint
    description: The active part of that.
  - &billable_long_term_logical_usage
    name: billable_long_term_logical_usage
    data_type: bigint
    description: The long-term part.
  - &billable_total_physical_usage
    name: billable_total_physical_usage
    data_type: bigint
    description: Billed physical MiB-seconds. 0 on logical billing.
  - &billable_active_physical_usage
    name: billable_active_physical_usage
    data_type: bigint
    description: The active part of that, with time travel and fail-safe.
  - &billable_long_term_physical_usage
    name: billable_long_term_physical_usage
    data_type: bigint
    description: The long-term part.
  - &catalog_name {name: catalog_name, data_type: string, description: "The project that holds the dataset."}
  - &schema_name {name: schema_name, data_type: string, description: "The dataset."}
  - &schema_owner {name: schema_owner, data_type: string, description: "BigQuery leaves it NULL."}
  - &last_modified_time {name: last_modified_time, data_type: timestamp, description: "When it was last changed."}
  - &location {name: location, data_type: string, description: "Its location, such as US or europe-west2."}
  - &ddl {name: ddl, data_type: string, description: "The statement that would create it."}
  - &default_collation_name
    name: default_collation_name
    data_type: string
    description: The collation that its new tables get, if any.
  - &sync_status {name: sync_status, data_type: string, description: "A secondary replica's state, as JSON."}
  - &option_name {name: option_name, data_type: string, description: "Such as `storage_billing_model`."}
  - &option_type {name: option_type, data_type: string, description: "The value's GoogleSQL type."}
  - &option_value
    name: option_value
    data_type: string
    description: The value as a SQL literal, so text may keep its quotes.

models:
  - name: table_storage
    description: >-
      How large is each table in this project? BigQuery's TABLE_STORAGE, for all regions. One row per table of the
      current project, from the snapshot in force at the clock. A column that the export lacked is NULL.
    config: {contract: {enforced: true}}
    columns: [
      *region, *project_id, *project_number, *table_catalog, *table_schema, *table_name, *creation_time, *total_rows,
      *total_partitions, *total_logical_bytes, *active_logical_bytes, *long_term_logical_bytes,
      *current_physical_bytes, *total_physical_bytes, *active_physical_bytes, *long_term_physical_bytes,
      *time_travel_physical_bytes, *storage_last_modified_time, *deleted, *table_type, *managed_table_type,
      *fail_safe_physical_bytes, *last_metadata_index_refresh_time, *table_deletion_reason, *table_deletion_time,
    ]

  - name: table_storage_by_folder
    description: >-
      How large is each table in this folder? BigQuery's TABLE_STORAGE_BY_FOLDER, for all regions. One row per table
      of the projects under the current project's parent folder, from the snapshot in force at the clock. A column
      that the export lacked is NULL.
    config: {contract: {enforced: true}}
    columns: [
      *region, *folder_numbers, *project_id, *project_number, *table_catalog, *table_schema, *table_name,
      *creation_time, *total_rows, *total_partitions, *total_logical_bytes, *active_logical_bytes,
      *long_term_logical_bytes, *current_physical_bytes, *total_physical_bytes, *active_physical_bytes,
      *long_term_physical_bytes, *time_travel_physical_bytes, *storage_last_modified_time, *deleted, *table_type,
      *managed_table_type, *fail_safe_physical_bytes, *last_metadata_index_refresh_time, *table_deletion_reason,
      *table_deletion_time,
    ]

  - name: table_storage_by_organization
    description: >-
      How large is each table in the organization? BigQuery's TABLE_STORAGE_BY_ORGANIZATION, for all regions. One row
      per table of the current project's organization, from the snapshot in force at the clock. A column that the
      export lacked is NULL.
    config: {contract: {enforced: true}}
    columns: [
      *region, *project_id, *project_number, *table_catalog, *table_schema, *table_name, *creation_time, *total_rows,
      *total_partitions, *total_logical_bytes, *active_logical_bytes, *long_term_logical_bytes,
      *current_physical_bytes, *total_physical_bytes, *active_physical_bytes, *long_term_physical_bytes,
      *time_travel_physical_bytes, *storage_last_modified_time, *deleted, *table_type, *managed_table_type,
      *fail_safe_physical_bytes, *last_metadata_index_refresh_time, *table_deletion_reason, *table_deletion_time,
    ]

  - name: table_storage_usage_timeline
    description: >-
      How much storage was billed each day in this project? BigQuery's TABLE_STORAGE_USAGE_TIMELINE, for all regions.
      One row per table of the current project and day, from 90 days before the clock up to it. A column that the
      export lacked is NULL.
    config: {contract: {enforced: true}}
    columns: [
      *region, *usage_date, *project_id, *table_catalog, *project_number, *table_schema, *table_name,
      *billable_total_logical_usage, *billable_active_logical_usage, *billable_long_term_logical_usage,
      *billable_total_physical_usage, *billable_active_physical_usage, *billable_long_term_physical_usage,
    ]

  - name: table_storage_usage_timeline_by_folder
    description: >-
      How much storage was billed each day in this folder? BigQuery's TABLE_STORAGE_USAGE_TIMELINE_BY_FOLDER, for all
      regions. One row per table of the projects under the current project's parent folder and day, from 90 days
      before the clock up to it. A column that the export lacked is NULL.
    config: {contract: {enforced: true}}
    columns: [
      *region, *usage_date, *folder_numbers, *project_id, *table_catalog, *project_number, *table_schema, *table_name,
      *billable_total_logical_usage, *billable_active_logical_usage, *billable_long_term_logical_usage,
      *billable_total_physical_usage, *billable_active_physical_usage, *billable_long_term_physical_usage,
    ]

  - name: table_storage_usage_timeline_by_organization
    description: >-
      How much storage was billed each day in the organization? BigQuery's
      TABLE_STORAGE_USAGE_TIMELINE_BY_ORGANIZATION, for all regions. One row per table of the current project's
      organization and day, from 90 days before the clock up to it. A column that the export lacked is NULL.
    config: {contract: {enforced: true}}
    columns: [
      *region, *usage_date, *project_id, *table_catalog, *project_number, *table_schema, *table_name,
      *billable_total_logical_usage, *billable_active_logical_usage, *billable_long_term_logical_usage,
      *billable_total_physical_usage, *billable_active_physical_usage, *billable_long_term_physical_usage,
    ]

  - name: schemata
    description: >-
      Which datasets does this project have? BigQuery's SCHEMATA, for all regions. One row per dataset of the current
      project, from the snapshot in force at the clock. A column that the export lacked is NULL.
    config: {contract: {enforced: true}}
    columns: [
      *region, *catalog_name, *schema_name, *schema_owner, *creation_time, *last_modified_time, *location, *ddl,
      *default_collation_name, *sync_status,
    ]

  - name: schemata_options
    description: >-
      How is each dataset set up, and billed? BigQuery's SCHEMATA_OPTIONS, for all regions. One row per dataset of the
      current project and option that is set, from the snapshot in force at the clock.
    config: {contract: {enforced: true}}
    columns: [
      *region, *catalog_name, *schema_name, *option_name, *option_type, *option_value,
    ]
