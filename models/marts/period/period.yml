anchors:
  - &cost
    name: cost
    description: In the currency of the prices, which is USD for list prices. Unpriced work is left out.
  - &used_cost
    name: used_cost
    description: The part of `cost` that the work itself took, without slots held and not used. Rank work by it.
  - &unused_cost {name: unused_cost, description: "The rest of `cost`, which paid for slots held and not used."}
  - &job_count {name: job_count, description: How many jobs. One that spans days counts on its last.}
  - &sample_job_key
    name: sample_job_key
    description: A run of the query in the period, to look up in `job_texts`. NULL if none has text, or it is no query.
  - &folder_name {name: folder_name, description: "The name of an owner that is a folder, if it is known."}

models:
  - name: period_cost_changes
    description: >-
      What cost more or less in the period than in as many days before it? One row for the total, one per project, and
      one per query, project and user, so filter on one `dimension`. The period runs from `slotbook_first_day` to
      `slotbook_last_day`, and is by default the seven days up to the newest job. Look it up in `period_gaps`, as
      missing records look like a fall in cost. With `slotbook_owner` set, only that owner's work counts.
    columns:
      - {name: first_day, description: "The period's first billing day."}
      - {name: last_day, description: Its last.}
      - {name: dimension, description: "`total`, `project`, `query`, or `on_demand_query` for runs on demand alone."}
      - name: name
        description: The project, `(idle)` or the query hash. NULL for the total, and for jobs with neither hash nor text.
      - {name: project_id, description: The project that ran a query. NULL in the other dimensions.}
      - {name: user_email, description: Who ran a query. NULL in the other dimensions.}
      - {name: dbt_model, description: A dbt model that ran the query. NULL if none did.}
      - {name: first_billing_date, description: The first day of the two periods on which it was charged.}
      - {name: job_count, description: How many jobs the period had.}
      - {name: cost, description: The cost in the period. Unpriced work is left out.}
      - {name: previous_cost, description: The cost in the days before.}
      - {name: used_cost, description: "The part of `cost` that the work itself took, without slots held and not used."}
      - {name: previous_used_cost, description: The same in the period before.}
      - {name: cost_change, description: "`cost` less `previous_cost`."}
      - {name: used_cost_change, description: "`used_cost` less `previous_used_cost`. Rank movers by it."}
      - *unused_cost
      - {name: previous_unused_cost, description: The same in the period before.}
      - {name: unused_cost_change, description: The rest of `cost_change`. Its sum is the change in unused slots.}
      - *sample_job_key

  - name: period_utilization
    description: >-
      How full was each reservation over the period? One row per region and reservation. The period is that of
      `period_breakdown`.
    columns:
      - {name: region, description: "The region, in lower case."}
      - {name: reservation_id, description: The reservation. NULL for committed slots that no baseline uses.}
      - {name: cost, description: "Its bill, less what it lent and plus what it borrowed. NULL if unpriced."}
      - {name: idle_cost, description: The part of `cost` that paid for reservation-hours in which nothing ran.}
      - {name: used_slot_ms, description: Slot time that its jobs used.}
      - {name: held_slot_ms, description: Slot time held on the days that are observed. NULL if all are estimated.}
      - {name: utilization, description: The share of `held_slot_ms` that any job used.}
      - {name: used_cost, description: The part of `cost` that paid for the slot time that its jobs used.}
      - {name: unused_cost, description: "The rest: `idle_cost`, and what went unused in hours with work."}

  - name: period_breakdown
    description: >-
      Whose was the period's cost, and what was it for? One row per dimension and name, so filter on one `dimension`.
      Owners are those of `chargeback`, in the dimension `slotbook_chargeback_by`, and unused slots go to those who ran
      in the same hour. With `slotbook_owner` set, only that owner's work counts. The period runs from
      `slotbook_first_day` to `slotbook_last_day`, and is all history by default. The session variable
      `slotbook_top_queries` keeps only that many of each ranking of queries, and is much quicker where there are many.
    columns:
      - name: dimension
        description: >-
          `total`, `day`, `region`, `owner`, `user`, `project`, `error_reason` (by project), `query`, or `owner_query`
          (by owner). Queries count only work that cost something. Users and projects leave idle hours out.
      - name: name
        description: >-
          The day, region, owner, user, project, reason or query hash. NULL for the total, and for jobs with neither
          hash nor text, which have a row per project and user.
      - *cost
      - *used_cost
      - *unused_cost
      - {name: on_demand_cost, description: The part of `used_cost` that paid for bytes.}
      - {name: used_capacity_cost, description: The part of `used_cost` that paid for slots.}
      - {name: estimated_cost, description: The part of `cost` that is an estimate.}
      - name: has_unknown_slots
        description: Whether some work ran on slots that are not on record as held, so that `unused_cost` may be too low.
      - *job_count
      - {name: unpriced_job_count, description: How many of the jobs have no cost. `cost_warnings` says why.}
      - {name: failed_job_count, description: How many of the jobs failed or were cancelled.}
      - {name: active_day_count, description: How many billing days have jobs.}
      - {name: slot_ms, description: "Slot time used, in milliseconds."}
      - {name: billed_bytes, description: "Bytes billed on demand, or that would have been outside a reservation."}
      - name: project_id
        description: The project of the failures, or with a query's day of highest `used_cost`. Else NULL.
      - {name: owner, description: Whose runs an `owner_query` counts. NULL in the other dimensions.}
      - {name: user_email, description: The user with that day of a query. NULL in the other dimensions.}
      - {name: user_count, description: How many users ran a query. NULL in the other dimensions.}
      - {name: dbt_model, description: A dbt model that ran the query. NULL if none did.}
      - *sample_job_key
      - *folder_name
      - name: is_unpriced
        description: True if there are unpriced jobs and nothing else cost anything, so that `cost` tells nothing.
      - {name: cost_rank, description: "Its place by `used_cost` in its dimension and `owner`, from 1."}
      - {name: peer_count, description: "How many rows that ranking has. Under `slotbook_top_queries`, too few for queries."}

  - name: period_storage_costs
    description: >-
      What did each dataset cost to store in the period, and whose is it? One row per dataset and owner, in the
      dimension `slotbook_chargeback_by`. The period is that of `period_breakdown`.
    columns:
      - {name: owner, description: "Who owned the dataset on those days, or `(unallocated)`. Its labels are the latest."}
      - {name: region, description: "The region, in lower case."}
      - {name: project_id, description: The project that holds the dataset.}
      - {name: dataset_id, description: The dataset.}
      - {name: cost, description: The sum of its `storage_costs`. NULL if none of its tables has a price.}
      - {name: estimated_cost, description: The part of `cost` that is an estimate.}
      - {name: has_unpriced_tables, description: Whether `cost` leaves a table out. `storage_warnings` says why.}
      - {name: day_count, description: On how many of the period's days its storage is known.}
      - *folder_name

  - name: job_texts
    description: What SQL did each job run? One row per job whose text is loaded.
    columns:
      - {name: job_key, description: "Identifies the job, as `sample_job_key` does in other marts."}
      - {name: region, description: "The region, in lower case."}
      - {name: project_id, description: The project that ran it.}
      - {name: job_id, description: Its id there.}
      - {name: query, description: All of the text that is loaded.}
      - {name: is_query_truncated, description: Whether its source is known to have cut the text short.}
