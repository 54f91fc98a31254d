models:
  - name: int_table_scans
    description: >
      Internal. One row per stage that reads a table, in each successful query that billed 10 GiB or more. Where a
      plan's steps are absent or cut short, a stage that no other feeds is taken for a scan.
    columns:
      - &job_key {name: job_key, description: The job.}
      - {name: statement_type, description: The job's statement type.}
      - &pricing_model {name: pricing_model, description: "`on_demand` or `capacity`."}
      - {name: dbt_model, description: The job's dbt model. NULL if it has none.}
      - {name: billed_bytes, description: The whole job's bytes billed.}
      - {name: target_table, description: "The table that the job wrote. NULL if it is temporary, or there is none."}
      - name: least_kept_share
        description: The fewest rows written for each row read in any stage of the job. NULL if none has both counts.
      - {name: changed_rows, description: "Rows that the job inserted, updated or deleted. NULL without `dml_statistics`."}
      - {name: referenced_table_count, description: "How many tables the job's record lists, its target apart."}
      - {name: stage_name, description: "The stage, such as `S00: Input`."}
      - {name: table_name, description: "The table read, as project.dataset.table. NULL if it is temporary or unknown."}
      - {name: read_rows, description: "Rows that the stage read, less those that the stages feeding it wrote."}
      - {name: written_rows, description: Rows that the stage wrote.}
      - {name: slot_share, description: "The stage's part of the job's slot time, from 0 to 1. NULL if unknown."}
      - {name: has_filter, description: Whether the stage's steps show a filter.}
      - name: is_plain
        description: Whether its steps are known, read one table, and have nothing but a filter that can drop rows.
      - {name: is_cut_short, description: Whether its steps lack the line that names the table.}
      - {name: filter_columns, description: "The table's columns that the filter uses, in the order read."}

  - name: int_finding_unpruned_merge
    description: >
      Internal. One row per MERGE, UPDATE or DELETE that billed 10 GiB or more and changed under 1% of the rows that it
      read from tables. It needs `job_stages` and `dml_statistics`.
    columns:
      - *job_key
      - {name: subject, description: "The table changed, else the dbt model, else the largest table read."}
      - &ceiling {name: kind, description: Always `ceiling`.}
      - name: share
        description: On demand, 1 - rows changed / rows read. In a reservation, the scans' part of the slot time.
      - &evidence {name: evidence, description: "What the rule saw, worded for the newest job of a finding."}
      - &fix {name: fix, description: "What to do, with any statement or config after an empty line."}

  - name: int_finding_unpruned_scan
    description: >
      Internal. One row per query that billed 10 GiB or more and whose filters kept under 10% of the rows that it read
      from tables. It needs `job_stages` with their steps.
    columns:
      - *job_key
      - {name: subject, description: The table of the largest scan.}
      - *ceiling
      - name: share
        description: >
          On demand, 1 - rows kept / rows read. In a reservation, the filtered scans' part of the slot time. NULL where
          the stage also aggregates, joins, sorts or limits, which is listed only from 100 GiB.
      - *evidence
      - *fix

  - name: int_finding_paid_preview
    description: >
      Internal. One row per paid `SELECT * FROM table LIMIT n` with no filter and no destination. It needs the whole text.
    columns:
      - *job_key
      - {name: subject, description: The table.}
      - {name: kind, description: "`exact`, or `ceiling` where no `referenced_tables` tell a table from a view."}
      - &whole_share {name: share, description: Always 1.}
      - *evidence
      - *fix

  - name: int_finding_failed_work
    description: >
      Internal. One row per job that failed or was cancelled after using slots in a reservation, or was cancelled on
      demand with bytes billed. It needs `error_result`.
    columns:
      - *job_key
      - {name: subject, description: "The user, then `on` and the dbt model or target table if there is one."}
      - {name: kind, description: "`exact` in a reservation, `ceiling` on demand."}
      - *whole_share
      - *evidence
      - *fix

  - name: int_query_runs
    description: Internal. One row per successful run of a query that can be told again, and that was charged for work.
    columns:
      - *job_key
      - {name: region, description: The job's region.}
      - {name: project_id, description: The project that ran it.}
      - *pricing_model
      - name: query_name
        description: >
          What its runs share: the statement type and the target table or dbt model, where one query at a time builds
          that, else the hash.
      - {name: subject, description: "Its dbt model, else its target table, else its hash."}
      - {name: query_hash, description: This run's hash. NULL if it has none.}
      - {name: creation_time, description: When the run was created.}
      - {name: work, description: "Bytes billed on demand, and slot milliseconds in a reservation."}

  - name: int_finding_regression
    description: >
      Internal. One row per run above the earlier median, since a query's median work per run doubled against the four
      weeks before. A query that has come back down has none.
    columns:
      - *job_key
      - {name: subject, description: "The dbt model, else the target table, else the hash, of the query's latest run."}
      - *ceiling
      - {name: share, description: 1 - the earlier median / this run's work.}
      - *evidence
      - *fix
