anchors:
  - &region {name: region, description: "The region, in lower case."}
  - &billing_date {name: billing_date, description: "The day in US Pacific time, which is how Google bills."}
  - &pricing_model
    name: pricing_model
    description: >-
      `on_demand`, `capacity` or `free`. NULL where the records do not tell.
  - &slot_ms {name: slot_ms, description: "Slot time used, in milliseconds."}
  - &billed_bytes
    name: billed_bytes
    description: Bytes billed on demand, or that would have been outside a reservation.
  - &job_count {name: job_count, description: How many jobs. One that spans days counts on its last.}
  - &used_cost
    name: used_cost
    description: >-
      The part of `cost` that the work itself took: its on-demand cost, or its slot time at that hour's average price
      for a slot held. Rank work by it.
  - &unused_cost
    name: unused_cost
    description: The rest of `cost`, which paid for slots that were held and not used.

models:
  - name: job_costs
    description: >-
      What did each job cost? One row per job, billing day and reservation, over all history. Each dollar is here once,
      so `SUM(cost)` is right: a script has a row only for what its loaded children leave unexplained. Idle slots are in
      `daily_costs` alone. The model `int_ledger` has the on-demand price formula and the sharing of a reservation-hour,
      and `int_job_work` the SCRIPT rule.
    config:
      meta:
        slotbook_redact:
          names: [
            region, project_id, job_id, parent_job_id, pricing_model, reservation_id, edition, estimate_reason,
            unpriced_reason, job_type, statement_type, error_reason, labels, dbt_model, bi_tool, query_hash,
            referenced_tables, destination_table, source_tables,
          ]
          identities: [user_email]
          queries: [query]
          cut_when: is_query_truncated
    columns:
      - *region
      - {name: project_id, description: The project that ran the job.}
      - {name: job_id, description: "The job's id, unique within its project and region."}
      - {name: parent_job_id, description: The script that ran the job. NULL for a job of its own.}
      - {name: user_email, description: Who ran the job. NULL if no record tells.}
      - *billing_date
      - *pricing_model
      - {name: reservation_id, description: "The reservation, as `admin_project:LOCATION.name`. NULL on demand."}
      - {name: edition, description: "The reservation's edition. NULL if unknown."}
      - name: cost
        description: >-
          On demand, billed bytes × the price per TiB ÷ 2^40. In a reservation, each hour's bill × the job's slot time ÷
          all slot time used in that hour. A Spark procedure pays for its own slot time. NULL if unpriced.
      - {name: is_estimated, description: Whether the cost is an estimate.}
      - name: estimate_reason
        description: Why the cost is an estimate, as `cost_warnings` explains. NULL if it is measured.
      - {name: unpriced_reason, description: "Why there is no cost, as `cost_warnings` explains. NULL if there is one."}
      - {name: is_last_row, description: True on exactly one row of each job. Count jobs by it.}
      - *slot_ms
      - *billed_bytes
      - name: on_demand_cost
        description: >-
          What the work would cost on demand, which for a Spark procedure is its `cost`. NULL if its bytes or the price
          are unknown.
      - {name: creation_time, description: "When the job was submitted, in UTC."}
      - {name: job_type, description: "QUERY, LOAD, EXTRACT or COPY."}
      - {name: statement_type, description: The kind of SQL statement. NULL for other jobs.}
      - {name: error_reason, description: "Why the job failed, or `stopped` if it was cancelled. NULL if it succeeded."}
      - {name: labels, description: "The job's labels, and those of its script that it lacks."}
      - {name: dbt_model, description: "The dbt model named by the job's or its script's comment, else by a label."}
      - {name: bi_tool, description: "`connected_sheets`, `looker`, `metabase` or the value of the `requestor` label."}
      - name: query_hash
        description: >-
          Google's hash of the query, or of a run with the same text. Else a hash of the text without its comments,
          which is NULL if no record has the whole text.
      - {name: query, description: "The SQL text, if a record had it."}
      - {name: referenced_tables, description: The tables that a query read.}
      - {name: destination_table, description: The table that it wrote.}
      - {name: source_tables, description: The tables that a copy or extract read. Empty if only an export has the job.}
      - {name: is_query_truncated, description: Whether `query` is a text that an audit log cut short.}
      - *used_cost
      - *unused_cost

  - name: daily_costs
    description: >-
      What did each day cost? One row per billing day, region and pricing model, over all history. It is the sum of
      `job_costs` and idle slots.
    config:
      meta:
        slotbook_redact:
          names: [region, pricing_model]
    columns:
      - *billing_date
      - *region
      - *pricing_model
      - name: cost
        description: In the currency of the prices, which is USD for list prices. Unpriced work is left out.
      - {name: estimated_cost, description: The part of `cost` that is an estimate.}
      - *job_count
      - {name: unpriced_job_count, description: How many of the jobs have no cost. `cost_warnings` says why.}
      - *slot_ms
      - *billed_bytes
      - {name: idle_cost, description: The part of `cost` that paid for reservation-hours in which nothing ran.}
      - *used_cost
      - *unused_cost

  - name: cost_warnings
    description: >-
      Why might a day differ from the invoice? One row per billing day, region and reason why work is unpriced or its
      cost is in doubt.
    config:
      meta:
        slotbook_redact:
          names: [region, reason, sku, message]
    columns:
      - *billing_date
      - *region
      - {name: reason, description: A short code.}
      - {name: sku, description: "The missing price, when the reason is `no_price`."}
      - {name: is_unpriced, description: "True if the work has no cost, and false if its cost is counted but in doubt."}
      - *job_count
      - {name: cost, description: The cost in doubt. NULL for unpriced work.}
      - {name: message, description: "The reason in words, and what would settle it."}
      - name: external_slot_ms
        description: The slot time of other services, for `services_sku` and `external_service`. Otherwise NULL.
      - {name: external_billed_bytes, description: "Their part of the billed bytes, for `external_service`."}

  - name: prices
    description: >-
      Which price applies, where and when? One row per region, SKU and period, from the list prices and the overrides.
    config:
      meta:
        slotbook_redact:
          names: [region, sku, unit, source]
    columns:
      - *region
      - name: sku
        description: >-
          `on_demand`, an edition such as `enterprise`, or an edition and plan such as `enterprise_annual`.
      - {name: valid_from, description: The first billing day. The earliest price reaches back to 1900.}
      - {name: valid_to, description: The day after the last.}
      - {name: price, description: The price of one unit.}
      - {name: unit, description: "`TiB` or `slot-hour`."}
      - {name: is_override, description: "True for a contract rate, and false for a list price."}
      - {name: source, description: Where the price comes from.}

  - name: missing_prices
    description: >-
      Which prices are not known? One row per region with jobs and SKU on sale that has no price there. `cost_warnings`
      names those that loaded work needs, and the others matter only to `simulate` and `recommend`.
    config:
      meta:
        slotbook_redact:
          names: [region, sku, message]
    columns:
      - *region
      - {name: sku, description: "What has no price, as in `skus`."}
      - {name: message, description: How to add the price.}
