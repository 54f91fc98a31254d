models:
  - name: int_owner_work
    description: >-
      The ledger with its owners, which are those of `chargeback` in the dimension `slotbook_chargeback_by`. One row per
      billing day, owner and kind of work. With `slotbook_owner` set, it has only that owner's rows.
    columns:
      - {name: billing_date, description: The day in US Pacific time.}
      - {name: region, description: "The region, in lower case."}
      - {name: pricing_model, description: "`on_demand`, `capacity` or `free`."}
      - {name: is_idle, description: Whether it is slots in hours when nothing ran.}
      - {name: project_id, description: The project that ran the jobs.}
      - {name: user_email, description: Who ran them. NULL if unknown.}
      - {name: query_hash, description: Their query. NULL with neither hash nor text.}
      - {name: dbt_model, description: Their dbt model. NULL if none.}
      - {name: error_reason, description: Why they failed. NULL if they did not.}
      - {name: cost, description: The sum of their costs. NULL if none has a price.}
      - {name: estimated_cost, description: The part of `cost` that is an estimate.}
      - {name: job_count, description: How many jobs. One that spans days counts on its last.}
      - {name: unpriced_job_count, description: How many of them have no cost.}
      - {name: slot_ms, description: "Slot time used, in milliseconds."}
      - {name: billed_bytes, description: "Bytes billed on demand, or that would have been outside a reservation."}
      - {name: used_cost, description: The part of `cost` that the work itself took.}
      - {name: unused_cost, description: "The rest, which paid for slots held and not used."}
      - {name: has_unknown_slots, description: Whether some ran on slots that are not on record as held.}
      - {name: sample_job_key, description: One of the jobs whose text is loaded. NULL if there is none.}
      - {name: owner, description: "Whose it is, `(unallocated)` or `(idle)`."}
