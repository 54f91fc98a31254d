models:
  - name: timeline_evidence
    description: How far can each job's timeline be trusted? One row per job, over all history.
    columns:
      - {name: region, description: "The region, in lower case."}
      - {name: project_id, description: The project that ran the job.}
      - {name: job_id, description: "The job's id, unique within its project and region."}
      - {name: creation_time, description: "When the job was submitted, in UTC."}
      - name: evidence
        description: >-
          `imported` or `partly_imported` from a JOBS_TIMELINE export, else reconstructed from `samples` or as an
          `even_spread`, else `none`.
      - {name: imported_second_count, description: How many of its seconds were imported.}
      - {name: total_slot_ms, description: "The job's own total."}
      - {name: timeline_slot_ms, description: The sum of its seconds.}
      - {name: has_mismatch, description: True where imported seconds cannot add up to the total.}
