anchors:
  - &region {name: region, description: "The region, in lower case."}
  - &project_id {name: project_id, description: The project that ran the job.}
  - &job_id {name: job_id, description: "The job's id, unique within its project and region."}
  - &job_key {name: job_key, description: "A hash of the job's region, project and id. `job_profiles` has those."}
  - &user_email {name: user_email, description: Who ran the job. NULL if no record tells.}
  - &creation_time {name: creation_time, description: "When the job was submitted, in UTC."}

models:
  - name: job_profiles
    description: >-
      How long did each job wait and run? One row per job, over all history, whatever the clock. A script's totals
      include its children's, so sum `job_costs` instead. NULL means that no record tells.
    columns:
      - *region
      - *project_id
      - *job_id
      - *job_key
      - {name: parent_job_id, description: The script that ran the job. NULL for a job of its own.}
      - *user_email
      - {name: job_type, description: "QUERY, LOAD, EXTRACT or COPY."}
      - {name: statement_type, description: The kind of SQL statement. NULL for other jobs.}
      - {name: priority, description: INTERACTIVE or BATCH.}
      - {name: state, description: "PENDING, RUNNING or DONE, when it was last seen."}
      - {name: is_script, description: "Whether it is a script, by its statement type or by its children."}
      - {name: is_continuous, description: Whether its record shows a continuous query.}
      - {name: child_job_count, description: "How many children a script's record says it has, loaded or not."}
      - {name: cache_hit, description: Whether the result came from the query cache.}
      - {name: error_reason, description: "Why the job failed, or `stopped` if it was cancelled. NULL if it succeeded."}
      - {name: error_message, description: The error in Google's words.}
      - *creation_time
      - {name: start_time, description: When it started to run.}
      - {name: end_time, description: When it ended.}
      - {name: last_observed_time, description: "When it ended, else the latest time in its records."}
      - {name: timeline_from, description: Its first second in the timeline.}
      - {name: timeline_to, description: A time in its last second there.}
      - {name: queued_ms, description: "How long it waited to start, or had waited when it was last seen pending."}
      - {name: run_ms, description: "How long it ran, or had run when it was last seen."}
      - {name: slot_ms, description: "Slot time used, in milliseconds."}
      - {name: billed_bytes, description: "Bytes billed on demand, or that would have been outside a reservation."}
      - {name: query_hash, description: "As in `job_costs`."}
      - {name: dbt_model, description: "As in `job_costs`."}
      - {name: target_table, description: "The whole table that it wrote, unless that is in a hidden dataset."}
      - {name: stage_count, description: How many rows it has in `job_stages`.}
      - {name: has_slot_samples, description: "Whether samples or imported seconds tell when it used its slots."}
      - {name: performance_insights, description: "Google's own insights, as in the views' `query_info`."}
      - {name: resource_warning, description: Google's warning that it came near a limit.}
      - {name: query, description: "The SQL text, if a record had it."}
      - {name: is_query_truncated, description: Whether `query` is a text that an audit log cut short.}
      - {name: source, description: "The best of its records: `export`, `rest`, `audit` or `timeline_export`."}

  - name: job_stages
    description: >-
      Which stages took the slot time, and why? One row per stage of each job's plan, over all history. The figures are
      Google's, and the verdicts slotbook's. A flag is NULL where the figures that it needs are missing.
    columns:
      - *region
      - *project_id
      - *job_id
      - *creation_time
      - {name: stage_id, description: The stage's number within its plan.}
      - {name: stage_name, description: "Such as `S01: Join+`."}
      - {name: status, description: "COMPLETE, or why not."}
      - {name: input_stages, description: The `stage_id` of each stage that it reads.}
      - {name: start_ms, description: "When it started, in milliseconds since 1970."}
      - {name: end_ms, description: "When it ended, likewise."}
      - {name: duration_ms, description: From its start to its end.}
      - {name: slot_ms, description: "Slot time used, in milliseconds."}
      - {name: slot_share, description: "Its part of the job's slot time, from 0 to 1."}
      - {name: parallel_inputs, description: How many units its work was split into.}
      - {name: wait_ms_avg, description: How long the mean worker waited to be scheduled.}
      - {name: compute_ms_avg, description: How long the mean worker computed.}
      - {name: compute_ms_max, description: How long the slowest worker computed.}
      - {name: slowest_to_mean, description: "`compute_ms_max` ÷ `compute_ms_avg`."}
      - {name: records_read, description: "Rows read, from all its inputs."}
      - {name: records_written, description: Rows written.}
      - {name: written_to_read, description: "`records_written` ÷ `records_read`."}
      - {name: shuffled_bytes, description: Bytes that it handed on.}
      - {name: spilled_bytes, description: Those of them that went to disk.}
      - {name: has_skew, description: "Whether the slowest worker took 5 times the mean or more, and at least a second."}
      - {name: has_spill, description: Whether any bytes went to disk.}
      - {name: has_multiplying_join, description: "Whether it joins, and wrote 10 times the rows that it read or more."}
      - {name: has_long_wait, description: "Whether the mean worker waited as long as it worked, and at least a second."}
      - {name: is_repartition, description: Whether BigQuery added it to spread the data more evenly.}
      - name: is_costly
        description: Whether it took over half of the slot time, and has skew, spill or a join that multiplies rows.
      - name: verdict
        description: >-
          Those of `waiting`, `join multiplies rows`, `skew`, `spill` and `repartition` that hold, joined by commas. NULL
          if none is known to.
      - {name: steps, description: "What it does, as in the views' `job_stages`."}

  - name: usual_runs
    description: >-
      Which runs is each job compared with? One row per job, basis and run, over all history: the latest 30 runs before
      it in its region, or the first 30 if fewer than 3 came before. Failures, cache hits and unfinished jobs are no
      usual runs. It is large, so filter it by `basis` and `subject`.
    columns:
      - *region
      - *project_id
      - *job_id
      - name: basis
        description: >-
          What the two share: `query_hash`, or with the same kind of statement, `dbt_model` or `target_table`.
      - {name: subject, description: "That hash, model or table."}
      - {name: run_project_id, description: The project of the usual run.}
      - {name: run_job_id, description: The id of the usual run.}
      - {name: run_creation_time, description: When that run was submitted.}
      - {name: is_earlier, description: Whether it came before the job.}
      - {name: queued_ms, description: How long that run waited to start.}
      - {name: run_ms, description: How long it ran.}
      - {name: slot_ms, description: "Its slot time, with that of a script's children."}
      - {name: billed_bytes, description: "Its bytes billed, likewise."}
      - {name: run_timeline_from, description: Its first second in the timeline.}
      - {name: run_timeline_to, description: A time in its last second there.}

  - name: runs_around_change
    description: >-
      What did a query take before its hash changed, and since? One row per job, basis and run, for successful jobs whose
      hash first built its target table or dbt model in the 28 days before them: up to 30 runs before that, if any, and
      the latest 30 since, up to the job. It is large, so filter it by `basis` and `subject`.
    columns:
      - *region
      - *project_id
      - *job_id
      - {name: basis, description: "What the runs share, with project and kind of statement: `target_table` or `dbt_model`."}
      - {name: subject, description: That table or model.}
      - {name: change_time, description: "When the job's hash first built it, in UTC."}
      - {name: run_job_id, description: "The id of the run, which may be the job itself."}
      - {name: run_creation_time, description: When that run was submitted.}
      - {name: is_before, description: "Whether it came before the change, with another hash that ran 3 times or more."}
      - {name: run_ms, description: How long it ran.}
      - {name: slot_ms, description: "Its slot time, with that of a script's children."}
      - {name: billed_bytes, description: "Its bytes billed, likewise."}

  - name: unpruned_jobs
    description: >-
      Which large jobs read rows in vain? One row per job and rule that it meets, of the findings `unpruned_merge` and
      `unpruned_scan`, over all history. It reads every plan, unless it is filtered by `job_key`.
    columns:
      - *job_key
      - {name: is_dml, description: Whether the rule is `unpruned_merge`.}
      - {name: stage_name, description: The stage of its largest scan.}
      - {name: table_name, description: The table of that scan. NULL if the plan does not name it.}
      - {name: filter_columns, description: The columns that the scan filters on.}
      - {name: read_rows, description: "The rows that the scan read, or for DML all its scans."}
      - {name: used_rows, description: "The rows kept, or for DML changed. NULL if the plan does not tell."}
      - {name: slot_share, description: "Those scans' part of the slot time. NULL on demand, or if unknown."}

  - name: pool_seconds
    description: >-
      Who used a reservation's or a project's slots in each second? One row per job and second, over all history. Slot
      time is here once: a script has only what its loaded children leave. It is large, so filter it by `period_start`.
    columns:
      - *region
      - name: pool
        description: >-
          Whose slots they were, in lower case: the reservation, or on demand the project. NULL for the free pool of
          loads, extracts and copies, and for Spark.
      - {name: reservation_id, description: "The reservation, as `admin_project:LOCATION.name`. NULL on demand."}
      - {name: period_start, description: "The start of the second, in UTC."}
      - *project_id
      - *job_id
      - *user_email
      - {name: slot_ms, description: "Slot time in that second, as the timeline has it. NULL if unknown."}
