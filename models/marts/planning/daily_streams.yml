models:
  - name: daily_streams
    description: >-
      How much work could move from one way of paying to another? One row per stream and billing day, over all history.
      A stream is the jobs that can only move together: those of one region, project, type of assignment, reservation
      and workload. A job counts whole on the day it ended. Counts and sums are never NULL. `slot_demand` has the same
      slot time by the second.
    columns:
      - {name: stream_key, description: "A hash of the columns from `region` to `principal`."}
      - {name: billing_date, description: "The day the jobs ended or were last seen, in US Pacific time."}
      - {name: region, description: "The region, in lower case."}
      - {name: project_id, description: The project that ran them.}
      - name: assignment_type
        description: >-
          The job type of the assignment that applies to them: `QUERY`, `PIPELINE`, `CONTINUOUS`, `BACKGROUND` or
          `ML_EXTERNAL`. Background jobs are told by their ids.
      - {name: reservation_id, description: Where they ran. NULL on demand and in the shared pool.}
      - {name: workload, description: The workload in the first rule of `slotbook_workloads` that matches. NULL if none does.}
      - {name: workload_field, description: "That rule's field: `user`, `project`, `folder`, `reservation` or `label:KEY`."}
      - {name: principal, description: "Who ran them where that field is `user`, else NULL."}
      - {name: first_date, description: The billing day on which the earliest of them was created.}
      - {name: job_count, description: "Jobs, less scripts that their loaded children explain in full."}
      - {name: slot_ms, description: "Slot time outside the free shared pool, less `unfinished_slot_ms`."}
      - {name: reserved_slot_ms, description: The part of `slot_ms` that ran in a reservation.}
      - {name: on_demand_cost, description: "What the priced jobs cost, or would cost, by the byte."}
      - name: unpriced_job_count
        description: Finished jobs with no cost by the byte, for want of their bytes or of a price.
      - {name: unpriced_slot_ms, description: Those jobs' slot time.}
      - name: unmeasured_job_count
        description: Finished jobs that did work but report no slot time. No replay sees them.
      - {name: unmeasured_cost, description: Those jobs' part of `on_demand_cost`.}
      - {name: spark_job_count, description: Spark procedures. They cost the same under every choice.}
      - name: unfinished_job_count
        description: >-
          Unfinished jobs that `slot_demand` leaves out, in whole or in part: those with no sample or imported second,
          or with more slot time than these show.
      - {name: unfinished_slot_ms, description: The slot time that it leaves out.}
      - {name: paid_cost, description: What `job_costs` charges these jobs by the byte.}
      - {name: spark_cost, description: What it charges for the Spark procedures.}
      - name: unknown_cost_job_count
        description: >-
          Finished jobs whose cost as they really ran is unknown, by their own record or for want of an on-demand price.
          A job in a reservation that lacks only its bytes is not one of them.
      - {name: unknown_cost_slot_ms, description: Those jobs' part of `slot_ms`.}
      - {name: blank_job_count, description: Those of them that have no part in `slot_ms` either.}
      - {name: unknown_cost_reason, description: The `unpriced_reason` of one of them. NULL if there are none.}
      - name: longest_wait_seconds
        description: The longest time from creation to start among the jobs in `slot_ms`, scripts apart. 0 if none waited.
      - {name: first_job_time, description: When the first job in `slot_ms` was created. NULL if there is none.}
      - {name: last_job_time, description: When the last of them was created.}
