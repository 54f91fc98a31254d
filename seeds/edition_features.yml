seeds:
  - name: edition_features
    description: >
      Where can each feature run? One row per feature that some edition, or on-demand pricing, lacks. `job_needs` takes
      its `editions` from here, so an edit changes what `recommend` and `plan` advise. The features
      `target_concurrency`, `folder_assignment` and `idle_slot_sharing` are a reservation's settings, and no job's need.

      The rows rest on Google's page "Understand BigQuery editions" (`editions-intro`), except these:
      `matrix_factorization` on `reservations-assignments`, `object_table_inference` on `object-table-inference` and
      `object-table-introduction`, `index_management` on `search-index` and `vector-index`, `background_jobs` on
      `reservations-workload-management` and `change-data-capture`, `high_cpu` on `quotas`, and `bigtable_data_boost` on
      `create-bigtable-external-table`. Each is a page under docs.cloud.google.com/bigquery.
    config:
      column_types:
        {standard: boolean, enterprise: boolean, enterprise_plus: boolean, on_demand: boolean, is_always_recorded: boolean}
    columns:
      - {name: feature, description: The feature's key., data_tests: [unique, not_null]}
      - {name: title, description: "Its name in a sentence, as a noun phrase.", data_tests: [not_null]}
      - {name: standard, description: Whether a Standard reservation has it., data_tests: [not_null]}
      - {name: enterprise, description: Whether an Enterprise reservation has it., data_tests: [not_null]}
      - {name: enterprise_plus, description: Whether an Enterprise Plus reservation has it., data_tests: [not_null]}
      - {name: on_demand, description: Whether a project with no reservation has it., data_tests: [not_null]}
      - name: is_always_recorded
        description: >
          False where its use may leave no trace even in a job's whole record, so that advice must ask the reader.
        data_tests: [not_null]
