models:
  - name: slot_demand
    description: >
      How many slots did paid work use in each second? One row per job and second in which it used any, over all history
      and all regions. No slot time is here twice, so `SUM(slot_ms) / 1000` by `period_start` is the slots in use. Work
      in the free shared pool is left out, as are Spark procedures, which no reservation can run. A script counts only
      for what its loaded children leave unexplained. An unfinished job counts only as far as its samples or imported
      seconds go, since nothing tells when it used the rest. This is what `simulate`, `recommend` and `plan` replay.
    columns:
      - name: region
        description: The job's region, in lower case.
      - name: period_start
        description: The start of the second, in UTC.
      - name: project_id
        description: The project that ran the job.
      - name: job_id
        description: The job.
      - name: reservation_id
        description: The reservation that the job used in this second. NULL for on-demand work.
      - name: slot_ms
        description: >
          Slot-milliseconds used in this second. Observed where JOBS_TIMELINE rows were loaded, else reconstructed:
          `timeline_evidence` tells which.
      - name: stream_key
        description: The job's stream, which `daily_streams` describes.
