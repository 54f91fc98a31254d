anchors:
  - &cost
    name: cost
    description: In the currency of the prices, which is USD for list prices. Unpriced work is left out.
  - &used_cost
    name: used_cost
    description: The part of `cost` that the work itself took, without slots held and not used. Rank work by it.
  - &unused_cost {name: unused_cost, description: "The rest of `cost`, which paid for slots held and not used."}
  - &job_count {name: job_count, description: How many jobs. One that spans days counts on its last.}
  - &idle_cost {name: idle_cost, description: The part of `cost` that paid for reservation-hours in which nothing ran.}

models:
  - name: period_costs
    description: >-
      What did the period cost? One row for the whole, one per region and one per billing day, so filter on one
      `dimension`. The period runs from `slotbook_first_day` to `slotbook_last_day`, and is all history by default.
    columns:
      - {name: dimension, description: "`total`, `region` or `day`."}
      - {name: region, description: "The region, in lower case. NULL in the other dimensions."}
      - {name: billing_date, description: The day in US Pacific time. NULL in the other dimensions.}
      - name: cost
        description: In the currency of the prices. Unpriced work is left out, and it is NULL if nothing has a cost.
      - {name: on_demand_cost, description: The part of `cost` that paid for bytes.}
      - {name: capacity_cost, description: The part of `cost` that paid for slots.}
      - *idle_cost
      - {name: estimated_cost, description: The part of `cost` that is an estimate.}
      - {name: estimated_capacity_cost, description: The part of `capacity_cost` that is an estimate.}
      - *job_count
      - {name: unpriced_job_count, description: How many of the jobs have no cost. `cost_warnings` says why.}
      - {name: active_day_count, description: How many billing days have jobs.}
      - {name: has_slots, description: Whether any slots were held or used in a reservation.}
      - {name: used_cost, description: The part of `cost` that the work itself took. NULL where `cost` is.}
      - {name: used_capacity_cost, description: The part of `capacity_cost` that paid for slots used.}
      - {name: unused_cost, description: "The rest of `capacity_cost`, which paid for slots held and not used."}
      - {name: busy_cost, description: "The part of `capacity_cost` from hours with work: all that is not `idle_cost`."}
      - name: is_unpriced
        description: True if there are unpriced jobs and nothing else cost anything, so that `cost` tells nothing.
      - name: has_commitments
        description: Whether the region had an active commitment when the period ended. NULL in the other dimensions.

  - name: period_cost_drivers
    description: >-
      Which queries, failures and BI tools cost most in the period? One row per dimension and name. A job can be in all
      three dimensions, so filter on one. Queries and tools count only work that cost something. The period is that of
      `period_costs`.
    columns:
      - {name: dimension, description: "`query`, `error_reason` or `bi_tool`."}
      - name: name
        description: >-
          The query hash, reason or tool. NULL for jobs with neither hash nor text, which have a row per project and
          user.
      - *cost
      - *job_count
      - {name: slot_ms, description: "Slot time used, in milliseconds."}
      - {name: billed_bytes, description: "Bytes billed on demand, or that would have been outside a reservation."}
      - name: project_id
        description: >-
          The project with a query's day of highest `used_cost`, or with most failures for a reason. NULL for a tool.
      - {name: user_email, description: The user with that day of a query. NULL in the other dimensions.}
      - {name: user_count, description: How many users ran a query. NULL in the other dimensions.}
      - {name: dbt_model, description: A dbt model that ran the query. NULL if none did.}
      - *used_cost
      - *unused_cost

  - name: period_cost_changes
    description: >-
      What cost more or less in the period than in as many days before it? One row for the total, one per project, and
      one per on-demand query, project and user, so filter on one `dimension`. The period runs from `slotbook_first_day`
      to `slotbook_last_day`, and is by default the seven days up to the newest job. Look it up in `period_gaps`, as
      missing records look like a fall in cost.
    columns:
      - {name: first_day, description: "The period's first billing day."}
      - {name: last_day, description: Its last.}
      - {name: dimension, description: "`total`, `project` or `on_demand_query`."}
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

  - name: period_utilization
    description: >-
      How full was each reservation over the period? One row per region and reservation. The period is that of
      `period_costs`.
    columns:
      - {name: region, description: "The region, in lower case."}
      - {name: reservation_id, description: The reservation. NULL for committed slots that no baseline uses.}
      - {name: cost, description: "Its bill, less what it lent and plus what it borrowed. NULL if unpriced."}
      - *idle_cost
      - {name: used_slot_ms, description: Slot time that its jobs used.}
      - {name: held_slot_ms, description: Slot time held on the days that are observed. NULL if all are estimated.}
      - {name: utilization, description: The share of `held_slot_ms` that any job used.}
      - {name: used_cost, description: The part of `cost` that paid for the slot time that its jobs used.}
      - {name: unused_cost, description: "The rest: `idle_cost`, and what went unused in hours with work."}
