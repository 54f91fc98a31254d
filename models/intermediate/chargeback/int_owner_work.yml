models:
  - name: int_owner_work
    description: >-
      The ledger with its owners, which are those of `chargeback` in the dimension `slotbook_chargeback_by`. One row per
      row of `int_ledger`. With `slotbook_owner` set, it has only that owner's rows.
    columns:
      - {name: job_key, description: The job. NULL for idle slots.}
      - {name: job_id, description: Its id.}
      - {name: billing_date, description: The day in US Pacific time.}
      - {name: region, description: "The region, in lower case."}
      - {name: pricing_model, description: "`on_demand`, `capacity` or `free`."}
      - {name: is_idle, description: Whether it is slots in hours when nothing ran.}
      - {name: project_id, description: The project that ran the job.}
      - {name: reservation_id, description: Its reservation. NULL on demand.}
      - {name: user_email, description: Who ran it. NULL if unknown.}
      - {name: query_hash, description: Its query. NULL with neither hash nor text.}
      - {name: dbt_model, description: Its dbt model. NULL if none.}
      - {name: target_table, description: "The table that it wrote. NULL if that is temporary, or there is none."}
      - {name: error_reason, description: Why it failed. NULL if it did not.}
      - {name: cost_nanos, description: "The cost, in billionths of a dollar. NULL if it has no price."}
      - {name: used_nanos, description: The part of the cost that the work itself took.}
      - {name: estimated_nanos, description: The part that is an estimate.}
      - {name: estimate_reason, description: Why it is. NULL if it is not.}
      - {name: job_count, description: "1 on a job's last day, and else 0."}
      - {name: unpriced_job_count, description: "The same for a job that has no cost, and else 0."}
      - {name: slot_ms, description: "Slot time used, in milliseconds."}
      - {name: billed_bytes, description: "Bytes billed on demand, or that would have been outside a reservation."}
      - name: sample_job_key
        description: >-
          The job, if its text is loaded. Runs of one query differ in their literals, so an owner is shown only the text
          of a run of its own.
      - {name: owner, description: "Whose it is, `(unallocated)` or `(idle)`."}
