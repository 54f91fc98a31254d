macros:
  - name: storage_columns
    description: The columns and types that one kind of archived storage or dataset export may have.
  - name: typed_storage_export
    description: >
      A select of one such kind, with each cell parsed and the first bad one named in `problem`. `names` are the
      columns that say what a row is about.
  - name: snapshot_keys
    description: The columns `snapshot_key` and `item_key` of a record of this view.
  - name: counted_records
    description: >
      A subquery of the sound records in a table of snapshot records, with one for each item and snapshot.
  - name: snapshot_at_the_clock
    description: A subquery of those counted records whose snapshot is in force at the clock.
  - name: placed_storage
    description: >
      A select of these rows with their project's number, folders and organization at `time`. A row's own
      `folder_numbers` beat the hierarchy files.
  - name: in_storage_scope
    description: A subquery of the rows in the current `project`, `folder` or `organization`.
  - name: usage_retention_days
    description: How many days before the clock the usage timeline reaches. BigQuery keeps 90.
  - name: is_usage_retained
    description: Whether a day of usage is recent enough for the views.
  - name: midday
    description: The time by which a day of usage is placed in the hierarchy.
  - name: sizes_by_age
    description: >
      The columns `active_size`, `long_term_size` and `lacks_columns`, from whichever of the three sizes an export
      has. `active_size` is NULL if it has none. `prefix` goes before each name.
  - name: is_table_copy
    description: Whether a table is a clone or a table snapshot, which shows its full size and is billed for its changes.
  - name: billed_as_active
    description: The bytes of a table that are billed at the active price. Those of a dropped table all are.
  - name: default_time_travel_hours
    description: The time travel window of a dataset that sets none.
  - name: storage_dollars
    description: What these GiB-months cost at this price. NULL if there are any and the price is not known.
  - name: monthly_storage_cost
    description: >
      Dollars a month on `logical` or `physical` billing, from the sizes of `int_table_sizes` and the prices of
      `int_current_datasets`.
  - name: unused_days
    description: For how many days of complete history a table must be neither read nor written to be called unused.
  - name: least_monthly_dollars
    description: The smallest monthly saving on storage that is worth a finding.
  - name: gib_in_words
    description: A size in GiB, as `bytes_in_words` writes it.
