models:
  - name: job_needs
    description: >
      What does each job need that not every edition has? One row per job and feature, over all history, inferred from
      the job's records. A job with no row can run anywhere, as far as they show. Jobs in the free shared pool and Spark
      procedures have none, since no choice of edition moves them.
    columns:
      - {name: region, description: The region that ran the job.}
      - {name: project_id, description: The project that ran it.}
      - {name: job_id, description: The job.}
      - {name: billing_date, description: "The day that it is billed on, in US Pacific time."}
      - {name: reservation_id, description: Where it ran. NULL on demand.}
      - {name: stream_key, description: Its stream in `daily_streams`.}
      - {name: assignment_type, description: The job type of the assignment that serves it.}
      - {name: workload, description: The workload whose rule matches it. NULL if none does.}
      - {name: feature, description: "What it needs, as keyed in `edition_features`."}
      - {name: title, description: That feature's name in a sentence.}
      - {name: evidence, description: "What shows the need, such as `ML.PREDICT` or `rowLevelSecurityApplied`."}
      - name: editions
        description: >
          Where it can run, of `standard`, `enterprise`, `enterprise_plus` and `on_demand`: those that
          `edition_features` gives, and the one in which the job succeeded.
