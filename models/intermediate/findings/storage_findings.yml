anchors:
  - &storage_finding_columns
    - {name: region, description: "The region, in lower case."}
    - {name: project_id, description: "The project that holds the dataset."}
    - {name: dataset_id, description: "The dataset."}
    - {name: subject, description: "The dataset as project.dataset, or the table as project.dataset.table."}
    - {name: kind, description: "`exact`, `estimate` or `ceiling`."}
    - {name: monthly_saving, description: "US dollars a month, at the sizes of the newest snapshot. At least a cent."}
    - {name: evidence, description: "What the rule saw, and what could make it wrong."}
    - {name: fix, description: "What to do, and after an empty line the statement."}

models:
  - name: int_finding_storage_model
    description: >-
      Internal. One row per dataset for which the other storage billing model is 10% cheaper in every snapshot held.
      The saving is an estimate: the difference in the newest.
    columns: *storage_finding_columns

  - name: int_finding_time_travel
    description: >-
      Internal. One row per dataset that is or should be on physical billing, with a time travel window over 2 days.
      The saving is an estimate: the cost of time travel, less the part that 2 days would keep.
    columns: *storage_finding_columns

  - name: int_finding_unused_table
    description: >-
      Internal. One row per table that nothing read or wrote in 90 days of complete history. The saving is its storage
      cost, which is exact, or a ceiling if it may have a clone or table snapshot.
    columns: *storage_finding_columns

  - name: int_storage_finding_gaps
    description: Internal. One row per rule about storage and reason why it did not run, or passed something over.
    columns:
      - {name: finding, description: "`storage_model`, `time_travel` or `unused_table`."}
      - {name: message, description: "What is missing, and for what."}
      - {name: is_partial, description: "Whether the rule ran, and the message names datasets or projects."}
