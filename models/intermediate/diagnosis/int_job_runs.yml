models:
  - name: int_job_runs
    description: >-
      Internal. One row per job, as a run of something that may repeat. A script has its whole totals, children included.
    columns:
      - {name: job_key, description: "A hash of the job's region, project and id."}
      - {name: region, description: "The region, in lower case."}
      - {name: project_id, description: The project that ran the job.}
      - {name: job_id, description: "The job's id, unique within its project and region."}
      - {name: creation_time, description: "When the job was submitted, in UTC."}
      - {name: start_time, description: When it started to run.}
      - {name: end_time, description: When it ended.}
      - {name: timeline_from, description: Its first second in the timeline.}
      - {name: timeline_to, description: A time in its last second there.}
      - {name: is_script, description: "Whether it is a script, by its statement type or by its children."}
      - {name: is_continuous, description: Whether its record shows a continuous query.}
      - {name: kind, description: "Its statement type, else its job type."}
      - {name: query_hash, description: "As in `job_costs`."}
      - {name: dbt_model, description: "As in `job_costs`."}
      - {name: target_table, description: "The whole table that it wrote, unless that is in a hidden dataset."}
      - {name: billed_bytes, description: "Bytes billed on demand, or that would have been outside a reservation."}
      - {name: slot_ms, description: "Slot time used, in milliseconds."}
      - {name: did_whole_work, description: "Whether it finished, with no error and not from the cache."}
      - {name: queued_ms, description: From its creation to its start.}
      - {name: run_ms, description: From its start to its end.}
