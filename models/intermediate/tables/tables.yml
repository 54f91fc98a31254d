models:
  - name: int_table_events
    description: >-
      One row per job, table and what the job did to it, over all history. Any job that lists a table reads it, but only
      one that succeeded changes it. Partitions count as their table. Scripts, whose children are here, and the writing
      of anonymous results are left out.
    columns:
      - &job_key {name: job_key, description: The job.}
      - &region {name: region, description: "The job's region. A copy can read a table of another."}
      - &project_id {name: project_id, description: "The table's project."}
      - &dataset_id {name: dataset_id, description: "The table's dataset. Those of temporary tables start with `_`."}
      - &table_id {name: table_id, description: "The table. A wildcard that was read keeps its `*`."}
      - &table_name {name: table_name, description: "`project.dataset.table`."}
      - name: action
        description: "`read`, `rebuild` (known to replace every row), `write` (any other), `alter` or `drop`."
      - {name: statement_type, description: "The job's. NULL for a load, copy or extract."}
      - &creation_time {name: creation_time, description: When the job was created.}
      - &end_time {name: end_time, description: "When it ended, or was last seen running."}
      - name: target_name
        description: For a read, the table that the job writes. NULL if its result goes anywhere else.
