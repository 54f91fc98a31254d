anchors:
  - &view_name {name: view_name, description: "The view that was exported, without its suffix."}
  - &region {name: region, description: "The region, in lower case."}
  - &project_id {name: project_id, description: "The project that holds the datasets."}
  - &table_schema {name: table_schema, description: "The dataset."}
  - &table_name {name: table_name, description: "The table."}
  - &project_number {name: project_number, description: "The project's number, if the export has it."}
  - &folder_numbers {name: folder_numbers, description: "Its folders, nearest first. Empty unless the export has them."}
  - &batch {name: batch, description: "The load that brought the record."}
  - &file {name: file, description: "Its file's number in that batch."}
  - &position {name: position, description: "Its place in that file."}
  - &snapshot_key {name: snapshot_key, description: "A hash of its view, region, project and snapshot time."}
  - &snapshot_time {name: snapshot_time, description: "The load's `--valid-from`, else the time of the load."}
  - &billing_date {name: billing_date, description: "The billing day, in US Pacific time."}
  - &billing_model {name: billing_model, description: "`logical` or `physical`."}
  - &midday {name: midday, description: "Twelve hours into the day."}
  - &day_end {name: day_end, description: "The start of the next day."}
  - &day_seconds {name: day_seconds, description: "The day's length."}
  - &active_mib_seconds {name: active_mib_seconds, description: "Usage at the active price."}
  - &long_term_mib_seconds {name: long_term_mib_seconds, description: "Usage at the long-term price."}
  - &estimate_reason {name: estimate_reason, description: "As in `storage_costs`."}
  - &unpriced_reason {name: unpriced_reason, description: "As in `storage_costs`, before prices are looked up."}

models:
  - name: int_snapshot_items
    description: >-
      Internal. One row per sound record of a table, dataset or option, in the one shape that the rules for snapshots
      need.
    columns:
      - *view_name
      - *batch
      - *file
      - *position
      - *snapshot_key
      - {name: item_key, description: "A hash of the table, dataset or option, the same in every snapshot."}
      - *snapshot_time
      - *region
      - *project_id
      - {name: known_count, description: "How many of its columns have a value."}
      - {name: fingerprint, description: "A hash of the record, which breaks ties whatever the order of loading."}
      - *project_number
      - *folder_numbers
      - {name: modified_time, description: "When it was last changed, if the export tells."}
      - {name: dropped_version, description: "The creation time of a dropped table. NULL for anything else."}
      - name: is_expected_again
        description: >-
          Whether it is a lasting table, which the next snapshot should list too.

  - name: int_snapshot_repeats
    description: >-
      Internal. One row per record that does not count, because its snapshot has a fuller or newer record of the same
      table, dataset or option.
    columns:
      - *batch
      - *file
      - *position

  - name: int_storage_snapshots
    description: >-
      Internal. One row per view, region, project and snapshot time, with the period in which its records are in
      force. Parts of one export are in force together, and never share an item.
    columns:
      - *snapshot_key
      - *view_name
      - *region
      - *project_id
      - *snapshot_time
      - *project_number
      - *folder_numbers
      - {name: valid_to, description: "The period's end, excluded."}
      - {name: valid_from, description: "Its start, included."}
      - name: vanished_count
        description: >-
          Tables that a snapshot of the 9 days before had, and that this one lacks altogether.

  - name: int_dataset_usage_days
    description: >-
      Internal. One row per dataset and day that the usage timeline has.
    columns:
      - *region
      - *project_id
      - *table_schema
      - {name: usage_date, description: "The billing day, in US Pacific time."}
      - *project_number
      - *folder_numbers
      - {name: billing_model, description: "`physical` if any usage is, else `logical`. NULL with no usage."}

  - name: int_storage_sightings
    description: >-
      Internal. One row per view, region, project and snapshot or day of usage.
    columns:
      - *view_name
      - *region
      - *project_id
      - {name: seen_at, description: "The snapshot's time, or the middle of the day of usage."}
      - *project_number
      - *folder_numbers

  - name: int_storage_calendar
    description: >-
      Internal. One row per day of the months for which storage is priced: from the first table snapshot to the last,
      from the first job or day of usage to the last, and each month with a bill.
    columns:
      - *billing_date
      - *midday
      - *day_end
      - *day_seconds
      - {name: month_seconds, description: "The length of its calendar month."}
      - {name: has_begun, description: "Whether the clock or the last snapshot has reached it."}

  - name: int_estimated_datasets
    description: >-
      Internal. One row per snapshot, dataset and day whose cost is estimated from that snapshot, with the dataset's
      settings on that day.
    columns:
      - *snapshot_key
      - *table_schema
      - *billing_date
      - *midday
      - *day_end
      - *day_seconds
      - {name: is_day_metered, description: "Whether the usage timeline has the day for other datasets of the project."}
      - name: billing_model
        description: >-
          From SCHEMATA_OPTIONS, else the last one in the usage timeline, else `logical`.
      - {name: is_model_assumed, description: "Whether neither of the two tells it."}
      - {name: time_travel_hours, description: "From SCHEMATA_OPTIONS, else 168."}

  - name: int_estimated_storage
    description: >-
      Internal. One row per table and day of `int_estimated_datasets` on which it would be billed. Usage is estimated
      as its size in the snapshot, kept all day.
    columns:
      - *billing_date
      - *region
      - *project_id
      - *table_schema
      - *table_name
      - *billing_model
      - *active_mib_seconds
      - *long_term_mib_seconds
      - *estimate_reason
      - *unpriced_reason
      - *snapshot_time

  - name: int_metered_storage
    description: >-
      Internal. One row per table, day and billing model of the usage timeline. Usage is observed.
    columns:
      - *billing_date
      - *region
      - *project_id
      - *table_schema
      - *table_name
      - *billing_model
      - *active_mib_seconds
      - *long_term_mib_seconds
      - *estimate_reason
      - *unpriced_reason
      - {name: snapshot_time, description: "Always NULL."}
