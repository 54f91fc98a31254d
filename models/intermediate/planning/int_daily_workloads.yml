models:
  - name: int_daily_workloads
    description: >
      Internal. Each project's work measured both ways, in slot time and in bytes, for `simulate` and `recommend`. One
      row per region, billing day, project and reservation. A job counts whole on the day it ended, as on demand.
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
      - {name: enterprise_job_count, description: Jobs whose statement Standard edition cannot run.}
