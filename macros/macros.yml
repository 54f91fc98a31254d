macros:
  - name: retention_days
    description: How many days the views reach back. `--all-history` sets it, else the var `slotbook_retention_days`.
  - name: bigquery_retention_days
    description: How many days of jobs BigQuery itself keeps, whatever slotbook's views show.
  - name: pinned
    description: The clock or project that the seeds or the demo pin. None for real records.
  - name: current_project
    description: The project whose scope the views show, from `--project` or the var `slotbook_project`.
  - name: current_principal
    description: Who is asking, from `--as` or the var `slotbook_principal`.
  - name: text_setting
    description: A text from the session, else from the dbt var of that name, else a default.
  - name: scope_of_projects_with
    description: >
      A select of the one row that says which project, folder and organization the views of `jobs` or of `storage`
      show, or why they cannot answer.
  - name: beginning_of_time
    description: The start of a period that has always held. A real time, so that range joins need no NULL test.
  - name: end_of_time
    description: The end of a period that still holds.
  - name: store_path
    description: >-
      `$SLOTBOOK_STORE`. Empty when the models read the seeds.
  - name: batches_path
    description: The folder of the archive's batches.
  - name: archive_holds
    description: Whether any file of the archive matches a pattern.
  - name: archived
    description: >-
      A relation of the archive's records of one kind, as JSON text, with what `load` was told about each file.
  - name: archived_tables
    description: A relation of the Parquet exports that the archive keeps as they were, with the declared columns.
  - name: archived_files
    description: A relation of the loaded files, for a model to select from.
  - name: file_manifest
    description: The same relation, for use where a unit test must not replace it.
  - name: example_kinds
    description: The kinds of record that have a seed.
  - name: example_records
    description: A relation of one seed's rows, as if they were archived records.
  - name: example_pins
    description: The clock and project of the seeds.
  - name: example_files
    description: The seeds, as if they were the files of one load.
  - name: export_rows
    description: >-
      A relation of one kind of export with typed columns, and a `problem` where a value does not fit its type.
  - name: check_archive
    description: Stops a run before it starts if a file that a batch's receipt lists is missing or has another size.
  - name: has_arrived
    description: A condition that a row's batch is newer than all that the appended model holds or has seen.
  - name: is_growing
    description: Whether an appended model's table exists and is being added to, as dbt's `is_incremental()` tells of its own.
  - name: last_batch_in
    description: The highest batch among a table's rows, or 0.
  - name: last_batch_seen
    description: The number of the last batch that this appended model has read, or 0.
  - name: note_jobs_seen
    description: A post-hook for a model that a batch may give no rows, so that it does not read that batch again.
  - name: touched_jobs
    description: A query for the key of each job that has a record in those newer batches.
  - name: forget_touched_jobs
    description: A pre-hook that removes the rows of those jobs that changed, so that the model can append them anew.
  - name: region_name
    description: A region in lower case, without `region-`.
  - name: job_key
    description: The number that stands for a job's region, project and id.
  - name: longest_job_days
    description: The longest life that a job may have, in days.
  - name: may_be_continuous
    description: A condition that a record with no `continuous` field could be that of a continuous query.
  - name: job_problem
    description: Why a job event cannot be true, or NULL.
  - name: best_record_first
    description: The window of a job's records, in the order in which their values count. Arrival plays no part in it.
  - name: progress_of
    description: A number that grows as a job's state advances.
  - name: is_created_near
    description: >
      Whether a row of `events` was created between the `first_time` and `last_time` of any of `jobs`, taken together.
      It changes no answer, and lets the engine pass over the wide records of other days.
  - name: record_id
    description: A text that tells one job event from all others.
  - name: best_value
    description: >-
      A column's first known value in the window `job`. Structs merge field by field, and a filled array beats an empty
      one.
  - name: has_value
    description: A condition that a value of a declared type is not NULL or, for an array, not empty.
  - name: best_time
    description: As `best_value`, but a time with milliseconds beats the same time cut to seconds.
  - name: imported_seconds
    description: A query for one imported timeline row per second of each touched job.
  - name: placement_columns
    description: A job's or a table's project number, folders and organization, after `placement_joins`.
  - name: placement_joins
    description: The joins that find where a row's project stood at a time.
  - name: region_view
    description: A query for one region's rows of a mart, with exactly Google's columns.
  - name: create_region_views
    description: A hook that gives each region in the data a schema with all the views.
  - name: marts_by_view
    description: The relation behind each view in `information_schema_views`, as far as they are built.
  - name: built_relation
    description: The relation of a model or seed, or None if it is not built yet.
  - name: regions_in_the_data
    description: The regions that have jobs or reservations.
  - name: stored_models
    description: The graph's node of each model that is a table or a view, in every package. None while dbt parses.
  - name: timeline_digest
    description: A digest of the SQL of the timeline views, and of each model between `int_reconstructed_minutes` and them.
  - name: rows_of_text
    description: A relation named `listed`, from the names of its columns and a list of rows, each a list of texts.
  - name: generate_schema_name
    description: Keeps a `region_` schema's name as it is, where dbt would put the target's schema before it.
