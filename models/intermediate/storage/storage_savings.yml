anchors:
  - &region {name: region, description: "The region, in lower case."}
  - &project_id {name: project_id, description: "The project that holds the dataset."}
  - &dataset_id {name: dataset_id, description: "The dataset."}
  - &table_id {name: table_id, description: "The table."}
  - &item_key {name: item_key, description: "A hash of its region and name, the same in every snapshot."}
  - &snapshot_time {name: snapshot_time, description: "When the snapshot of TABLE_STORAGE was taken."}
  - &is_materialized_view {name: is_materialized_view, description: "Whether it is a materialized view."}
  - &modified {name: storage_last_modified_time, description: "When data was last written. NULL if not known."}
  - &active_logical_gib {name: active_logical_gib, description: "GiB that logical billing charges at the active price."}
  - &long_term_logical_gib {name: long_term_logical_gib, description: "And at the long-term price."}
  - &active_physical_gib
    name: active_physical_gib
    description: GiB that physical billing charges at the active price, with time travel, fail-safe and dropped tables.
  - &long_term_physical_gib {name: long_term_physical_gib, description: "And at the long-term price."}
  - &time_travel_gib {name: time_travel_gib, description: "The part of the active physical GiB that is time travel."}
  - &deleted_gib {name: deleted_gib, description: "The part of the active physical GiB that is in dropped tables."}
  - &billing_model {name: billing_model, description: "How the dataset is billed now: `logical` or `physical`."}
  - &model_note {name: model_note, description: "A sentence on where that is from. Empty for SCHEMATA_OPTIONS."}
  - &time_travel_hours {name: time_travel_hours, description: "The dataset's time travel window."}
  - &is_window_assumed {name: is_window_assumed, description: "Whether that is the default, for want of a setting."}
  - &other_model_day
    name: other_model_day
    description: The last day on which the usage timeline shows the other model. NULL unless within 14 days.

models:
  - name: int_table_sizes
    description: >-
      Internal. One row per snapshot and table, with what either billing model would charge for. An unknown size is
      NULL. Hidden datasets, views, and external and BigLake tables are left out.
    columns:
      - {name: snapshot_key, description: "The snapshot, as in `int_storage_snapshots`."}
      - *item_key
      - *region
      - *project_id
      - *dataset_id
      - *table_id
      - *is_materialized_view
      - {name: is_copy, description: "Whether it is a clone or table snapshot, whose sizes overstate its bill."}
      - {name: is_deleted, description: "Whether it was dropped."}
      - {name: creation_time, description: "When it was created. NULL if not known."}
      - *modified
      - *active_logical_gib
      - *long_term_logical_gib
      - *active_physical_gib
      - *long_term_physical_gib
      - *time_travel_gib

  - name: int_dataset_snapshots
    description: >-
      Internal. One row per dataset and export of TABLE_STORAGE, with the sizes of all but its clones and table
      snapshots. A sum is NULL if any table's size is unknown.
    columns:
      - *region
      - *project_id
      - *dataset_id
      - {name: valid_to, description: "When the next export replaces it. The end of time for the newest."}
      - *snapshot_time
      - {name: table_count, description: "Its tables, less those that are dropped and the copies."}
      - {name: copy_count, description: "Its clones and table snapshots."}
      - *deleted_gib
      - *active_logical_gib
      - *long_term_logical_gib
      - *active_physical_gib
      - *long_term_physical_gib
      - *time_travel_gib

  - name: int_current_datasets
    description: >-
      Internal. One row per dataset that has a table in its project's newest snapshot and has not vanished since, with
      its newest settings. Prices are per GiB-month, on the day of that snapshot or of the last job, whichever is later,
      and NULL where there is none.
    columns:
      - *region
      - *project_id
      - *dataset_id
      - *snapshot_time
      - {name: is_recent, description: "Whether the snapshot is at most 180 days older than the last job."}
      - *billing_model
      - {name: is_model_assumed, description: "Whether no record says so."}
      - *model_note
      - *other_model_day
      - *time_travel_hours
      - *is_window_assumed
      - {name: has_flat_rate, description: "Whether a legacy flat-rate commitment is still held in the region."}
      - {name: active_logical_price, description: "The price of active logical storage."}
      - {name: long_term_logical_price, description: "The price of long-term logical storage."}
      - {name: active_physical_price, description: "The price of active physical storage."}
      - {name: long_term_physical_price, description: "The price of long-term physical storage."}

  - name: int_read_history
    description: >-
      Internal. One row per region with storage and jobs: its latest run of billing days with no hole, on which jobs show
      the tables that they read. A hole is a step between days with jobs that is twice the region's usual one, or over
      a week. No row if its latest jobs show no tables.
    columns:
      - *region
      - {name: first_day, description: "The run's first day."}
      - {name: last_day, description: "Its last day."}
      - {name: complete_days, description: "Its length, with both of those."}

  - name: int_dataset_labels
    description: Internal. One row per dataset that has labels in the newest SCHEMATA_OPTIONS.
    columns:
      - *region
      - *project_id
      - *dataset_id
      - {name: labels, description: Each key and value.}

  - name: int_quiet_tables
    description: >-
      Internal. One row per table that costs a cent a month or more, and that nothing on record read or changed in the
      last 90 days of its region's complete history.
    columns:
      - *item_key
      - *region
      - *project_id
      - *dataset_id
      - *table_id
      - *is_materialized_view
      - *snapshot_time
      - *modified
      - {name: last_use_time, description: "When a job last used it, before those days. NULL if none did."}
      - {name: first_day, description: "The first of the 90 days."}
      - {name: last_day, description: "The last of them."}
      - {name: window_start, description: When the first began.}
      - *billing_model
      - *model_note
      - *time_travel_hours
      - {name: billed_gib, description: "Its size on that billing model."}
      - {name: monthly_cost, description: "What that costs in dollars a month."}
      - {name: may_have_copy, description: "Whether a clone or table snapshot in the region has its logical size."}
      - name: is_unused
        description: >-
          False if for 30 of those days no job ran in its project or used a table there. Its readers may then be in
          jobs that are not loaded.

  - name: int_dataset_choices
    description: >-
      Internal. One row per current dataset with a recent snapshot: what its tables cost on each billing model, less the
      unused ones, and which model it should be on. Figures are from the newest snapshot, and NULL if unknown.
    columns:
      - *region
      - *project_id
      - *dataset_id
      - *snapshot_time
      - {name: snapshot_count, description: "The snapshots in which both models could be priced."}
      - *billing_model
      - {name: best_model, description: "The other model if it is allowed and 10% cheaper in all of those, else this one."}
      - {name: logical_cost, description: "Dollars a month on logical billing."}
      - {name: physical_cost, description: "Dollars a month on physical billing."}
      - {name: logical_gib, description: "GiB that logical billing charges for."}
      - {name: physical_gib, description: "GiB that physical billing charges for."}
      - *time_travel_gib
      - *deleted_gib
      - {name: time_travel_cost, description: "The part of `physical_cost` that is for time travel."}
      - *time_travel_hours
      - *is_window_assumed
      - *other_model_day
      - {name: notes, description: "Sentences on what is assumed or left out, each after a space. Empty if nothing is."}
