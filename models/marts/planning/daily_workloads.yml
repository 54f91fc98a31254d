models:
  - name: daily_workloads
    description: >
      How much work does each project do, in slot time and by the byte? One row per region, billing day, project and
      reservation, over all history. A job counts whole on the day it ended, as on demand, however it was paid for.
      `daily_streams` has the same work in the finer grain that the replays read.
    columns:
      - {name: region, description: "The region, in lower case."}
      - {name: billing_date, description: "The day the jobs ended, in US Pacific time."}
      - {name: project_id, description: The project that ran them.}
      - {name: reservation_id, description: Their reservation. NULL on demand and in the shared pool.}
      - {name: first_date, description: The billing day on which the earliest of them was created.}
      - {name: job_count, description: "Jobs, less scripts that their loaded children explain in full."}
      - {name: slot_ms, description: Slot time outside the free shared pool.}
      - {name: reserved_slot_ms, description: The part of `slot_ms` that ran in a reservation.}
      - {name: on_demand_cost, description: "What the priced jobs cost, or would cost, by the byte."}
      - {name: unpriced_job_count, description: "Jobs with no cost by the byte, for want of their bytes or of a price."}
      - {name: unpriced_slot_ms, description: Those jobs' slot time.}
      - {name: unmeasured_job_count, description: Jobs that did work but report no slot time. No replay sees them.}
      - {name: unmeasured_cost, description: Those jobs' part of `on_demand_cost`.}
      - {name: enterprise_job_count, description: "Jobs that create a model or a materialized view. `job_needs` has every need."}
      - name: spark_job_count
        description: Spark procedures. They cost the same under every choice, so only `job_count` has them too.
