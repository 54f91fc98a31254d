models:
  - name: int_table_events
    description: >-
      One row per job, table and what the job did to it, over all history. Any job that lists a table reads it, but only
      one that succeeded changes it. Partitions count as their table, with a row each.
      Scripts, whose children are here, and the writing of anonymous results are left out.
    columns:
      - &job_key {name: job_key, description: The job.}
      - &region {name: region, description: "The job's region. A copy can read a table of another."}
      - {name: job_project_id, description: "The project that ran the job."}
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

  - name: int_written_tables
    description: One row per table that a job wrote, over all history.
    columns:
      - *table_name
      - *project_id
      - *dataset_id
      - {name: table_id, description: The table.}
      - {name: region, description: Where it was written.}
      - {name: write_count, description: "How many jobs may have added rows to it."}
      - {name: rebuild_count, description: How many of those replaced every row.}
      - {name: first_write_time, description: When the first job that wrote it was created.}
      - {name: is_temporary, description: "Whether it is a script's or session's temporary table, or dbt's `__dbt_tmp`."}
      - {name: is_dropped, description: Whether it was dropped after its last write.}

  - name: int_unlisted_reads
    description: >-
      One row per job and table that it likely read without listing it: a cache hit reads what its paid run did, a job
      that lists nothing reads the written or stored tables that its text names, and a rename reads its table. A job that may have
      read any table has a row with no table and a `doubt`.
    columns:
      - *job_key
      - {name: region, description: "The job's region. NULL for a copy of unknown source, which may be anywhere."}
      - *project_id
      - *dataset_id
      - *table_id
      - *table_name
      - *creation_time
      - *end_time
      - name: doubt
        description: >-
          `hidden_tables` for a query whose records cannot list tables. `unknown_source` for a copy or extract that
          names none, a script whose children are not all loaded, or a list that may be cut short. Else NULL.

  - name: int_reader_coverage
    description: One row per region, with how much history there is to find a table's readers in.
    columns:
      - {name: region, description: The region.}
      - {name: first_time, description: When its first job was created.}
      - {name: last_time, description: And its last.}
      - {name: day_count, description: The billing days from the one to the other.}
      - {name: empty_dates, description: "Those on which the region has no job. NULL if none, or if it is rarely used."}
      - {name: caveat, description: "The same in words, and which readers would not show."}

  - name: int_unread_builds
    description: >-
      One row per full rebuild of a table that the next one replaced with no read between. None where days of history are
      missing between the two, or a query ran whose tables are hidden.
    columns:
      - *job_key
      - *table_name
      - {name: rebuild_count, description: How often the table was rebuilt.}
      - {name: usual_life_ms, description: The median time between its builds.}
      - {name: read_count, description: How often it was read. NULL or 0 if never.}
      - {name: last_read_time, description: When it last was.}
      - {name: caveat, description: Which readers would not show.}
      - name: doubt
        description: >-
          `unknown_source` if a job ran meanwhile that may have read any table. `reader_not_loaded` if a project that reads
          the table has no jobs loaded for that time. Else NULL.
