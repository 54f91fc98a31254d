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
  - &batch {name: batch, description: "The load that brought the record."}
  - &file {name: file, description: "Its file's number in that batch."}
  - &position {name: position, description: "Its place in that file."}
  - &snapshot_time {name: snapshot_time, description: "The load's `--valid-from`, else the time of the load."}
  - &known_count {name: known_count, description: "How many of its columns have a value."}
  - &fingerprint
    name: fingerprint
    description: "A hash of the record, which breaks ties whatever the order of loading."
  - &problem {name: problem, description: "Why it is set aside. NULL if it is sound."}
  - &snapshot_key {name: snapshot_key, description: "A hash of its view, region, project and snapshot time."}
  - &item_key {name: item_key, description: "A hash of the table, dataset or option, the same in every snapshot."}
  - &table_key {name: table_key, description: "A hash of its region, project, dataset and table."}
  - &is_deleted {name: is_deleted, description: "`deleted` or, without that column, whether it has a deletion time."}
  - &billing_model
    name: billing_model
    description: "`logical` or `physical`, for the option `storage_billing_model`. Else NULL."
  - &time_travel_hours
    name: time_travel_hours
    description: "The number, for the option `max_time_travel_hours`. Else NULL."
  - &logical_usage
    name: logical_usage
    description: "Logical MiB-seconds, from the total or else its parts. 0 if the export has neither."
  - &physical_usage {name: physical_usage, description: "The same for physical MiB-seconds."}
  - &organization_key {name: organization_key, description: "The project's organization, as in `int_project_periods`."}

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

  - name: stg_exports__table_storage
    description: >-
      Internal. One row per record exported from a TABLE_STORAGE view, typed and judged. What it lacks of region and
      project comes from the load's flags.
    columns: [
      *batch, *file, *position, *snapshot_time, *region, *project_id, *folder_numbers, *project_number, *table_schema,
      *table_name, *creation_time, *total_rows, *total_partitions, *total_logical_bytes, *active_logical_bytes,
      *long_term_logical_bytes, *current_physical_bytes, *total_physical_bytes, *active_physical_bytes,
      *long_term_physical_bytes, *time_travel_physical_bytes, *storage_last_modified_time, *deleted, *table_type,
      *managed_table_type, *fail_safe_physical_bytes, *last_metadata_index_refresh_time, *table_deletion_reason,
      *table_deletion_time, *known_count, *fingerprint, *problem,
    ]

  - name: int_table_storage_records
    description: >-
      Internal. The rows of `stg_exports__table_storage` with their keys, kept so that each batch is parsed once.
    columns: [
      *batch, *file, *position, *snapshot_time, *region, *project_id, *folder_numbers, *project_number, *table_schema,
      *table_name, *creation_time, *total_rows, *total_partitions, *total_logical_bytes, *active_logical_bytes,
      *long_term_logical_bytes, *current_physical_bytes, *total_physical_bytes, *active_physical_bytes,
      *long_term_physical_bytes, *time_travel_physical_bytes, *storage_last_modified_time, *deleted, *table_type,
      *managed_table_type, *fail_safe_physical_bytes, *last_metadata_index_refresh_time, *table_deletion_reason,
      *table_deletion_time, *known_count, *fingerprint, *problem, *is_deleted, *snapshot_key, *item_key,
    ]

  - name: stg_exports__storage_usage
    description: >-
      Internal. One row per record exported from a TABLE_STORAGE_USAGE_TIMELINE view, typed and judged. What it lacks
      of region and project comes from the load's flags.
    columns: [
      *batch, *file, *position, *region, *project_id, *usage_date, *folder_numbers, *project_number, *table_schema,
      *table_name, *billable_total_logical_usage, *billable_active_logical_usage, *billable_long_term_logical_usage,
      *billable_total_physical_usage, *billable_active_physical_usage, *billable_long_term_physical_usage,
      *known_count, *fingerprint, *problem,
    ]

  - name: int_storage_usage_records
    description: >-
      Internal. The rows of `stg_exports__storage_usage` with their keys, kept so that each batch is parsed once.
    columns: [
      *batch, *file, *position, *region, *project_id, *usage_date, *folder_numbers, *project_number, *table_schema,
      *table_name, *billable_total_logical_usage, *billable_active_logical_usage, *billable_long_term_logical_usage,
      *billable_total_physical_usage, *billable_active_physical_usage, *billable_long_term_physical_usage,
      *known_count, *fingerprint, *problem, *table_key,
      *logical_usage, *physical_usage,
    ]

  - name: stg_exports__schemata
    description: >-
      Internal. One row per record exported from SCHEMATA, typed and judged. What it lacks of region and project comes
      from the load's flags.
    columns: [
      *batch, *file, *position, *snapshot_time, *region, *project_id, *schema_name, *schema_owner, *creation_time,
      *last_modified_time, *location, *ddl, *default_collation_name, *sync_status, *known_count, *fingerprint,
      *problem,
    ]

  - name: int_schemata_records
    description: >-
      Internal. The rows of `stg_exports__schemata` with their keys, kept so that each batch is parsed once.
    columns: [
      *batch, *file, *position, *snapshot_time, *region, *project_id, *schema_name, *schema_owner, *creation_time,
      *last_modified_time, *location, *ddl, *default_collation_name, *sync_status, *known_count, *fingerprint,
      *problem, *snapshot_key, *item_key,
    ]

  - name: stg_exports__schemata_options
    description: >-
      Internal. One row per record exported from SCHEMATA_OPTIONS, typed and judged. What it lacks of region and
      project comes from the load's flags.
    columns: [
      *batch, *file, *position, *snapshot_time, *region, *project_id, *schema_name, *option_name, *option_type,
      *option_value, *billing_model, *time_travel_hours, *known_count, *fingerprint, *problem,
    ]

  - name: int_schemata_option_records
    description: >-
      Internal. The rows of `stg_exports__schemata_options` with their keys, kept so that each batch is parsed once.
    columns: [
      *batch, *file, *position, *snapshot_time, *region, *project_id, *schema_name, *option_name, *option_type,
      *option_value, *billing_model, *time_travel_hours, *known_count, *fingerprint, *problem, *snapshot_key,
      *item_key,
    ]

  - name: int_storage_usage
    description: >-
      Internal. One row per table and day of the usage timeline: of all its records, the one with the most usage, then
      the one with the most columns.
    columns: [
      *region, *project_id, *usage_date, *folder_numbers, *project_number, *table_schema, *table_name,
      *billable_total_logical_usage, *billable_active_logical_usage, *billable_long_term_logical_usage,
      *billable_total_physical_usage, *billable_active_physical_usage, *billable_long_term_physical_usage,
      *logical_usage, *physical_usage,
    ]

  - name: int_placed_tables
    description: >-
      Internal. One row per table of the snapshots in force at the clock, with its project's folders and organization
      then.
    columns: [
      *batch, *file, *position, *snapshot_time, *region, *project_id, *folder_numbers, *project_number, *table_schema,
      *table_name, *creation_time, *total_rows, *total_partitions, *total_logical_bytes, *active_logical_bytes,
      *long_term_logical_bytes, *current_physical_bytes, *total_physical_bytes, *active_physical_bytes,
      *long_term_physical_bytes, *time_travel_physical_bytes, *storage_last_modified_time, *deleted, *table_type,
      *managed_table_type, *fail_safe_physical_bytes, *last_metadata_index_refresh_time, *table_deletion_reason,
      *table_deletion_time, *known_count, *fingerprint, *problem, *is_deleted, *snapshot_key, *item_key,
      *table_catalog, *organization_key,
    ]

  - name: int_placed_usage
    description: >-
      Internal. The rows of `int_storage_usage` that are retained at the clock, with the project's folders and
      organization on that day.
    columns: [
      *region, *project_id, *usage_date, *folder_numbers, *project_number, *table_schema, *table_name,
      *billable_total_logical_usage, *billable_active_logical_usage, *billable_long_term_logical_usage,
      *billable_total_physical_usage, *billable_active_physical_usage, *billable_long_term_physical_usage,
      *logical_usage, *physical_usage, *table_catalog, *organization_key,
    ]
