anchors:
  - &job_key {name: job_key, description: "A hash of the job's region, project and id."}
  - &region {name: region, description: "The region, in lower case."}
  - &project_id {name: project_id, description: The project that ran the job.}
  - &job_id {name: job_id, description: "The job's id, unique within its project and region."}
  - &dbt_model
    name: dbt_model
    description: The dbt model named by the query comment of the job or its script, else by its labels.
  - &bi_tool
    name: bi_tool
    description: >-
      `connected_sheets`, `looker`, `metabase` or the value of the `requestor` label.
  - &parent_job_id {name: parent_job_id, description: The script that ran the job. NULL for a job of its own.}
  - &user_email {name: user_email, description: Who ran the job. NULL if no record tells.}
  - &job_type {name: job_type, description: "QUERY, LOAD, EXTRACT or COPY."}
  - &statement_type {name: statement_type, description: The kind of SQL statement. NULL for other jobs.}
  - &creation_time {name: creation_time, description: "When the job was submitted, in UTC."}
  - &pricing_model
    name: pricing_model
    description: >-
      `on_demand`, `capacity` or `free`. NULL where the records do not tell.
  - &reservation_id
    name: reservation_id
    description: The reservation, as `admin_project:LOCATION.name`. NULL on demand.
  - &is_shared_pool
    name: is_shared_pool
    description: Whether it ran in the free pool for loads, extracts and copies.
  - &slot_ms {name: slot_ms, description: "Slot time used, in milliseconds."}
  - &billed_bytes
    name: billed_bytes
    description: Bytes billed on demand, or that would have been outside a reservation.
  - &unpriced_reason
    name: unpriced_reason
    description: Why there is no cost, as `cost_warnings` explains. NULL if there is one.
  - &estimate_reason
    name: estimate_reason
    description: Why the cost is an estimate, as `cost_warnings` explains. NULL if it is measured.
  - &error_reason
    name: error_reason
    description: Why the job failed, or `stopped` if it was cancelled. NULL if it succeeded.
  - &labels {name: labels, description: "The job's labels, and those of its script that it lacks."}
  - &query_hash
    name: query_hash
    description: Google's hash of the query, or of a run with the same text, else a hash of the text.
  - &query {name: query, description: "The SQL text, if a record had it."}
  - &query_opening {name: query_opening, description: "Its first 1,000 characters."}
  - &is_query_truncated {name: is_query_truncated, description: Whether `query` is a text that a log cut short.}
  - &source_tables {name: source_tables, description: The tables that a copy or extract read.}
  - &referenced_tables {name: referenced_tables, description: The tables that the job read.}
  - &destination_table {name: destination_table, description: The table that it wrote.}
  - &hour_start {name: hour_start, description: "The start of the hour, in UTC."}
  - &admin_project_id {name: admin_project_id, description: The project that owns the reservation or commitment.}
  - &baseline_slots {name: baseline_slots, description: "The baseline, in slots."}
  - &period_start {name: period_start, description: "The start, in UTC."}
  - &period_end {name: period_end, description: "The end, excluded."}
  - &autoscaled_slot_ms
    name: autoscaled_slot_ms
    description: Slot time that the autoscaler added, or that use suggests where `is_held` is false.
  - &commitment_plan {name: commitment_plan, description: "The plan as it ends a SKU, such as `annual`."}
  - &committed_slots {name: committed_slots, description: The slots committed.}
  - &recorded_edition
    name: recorded_edition
    description: The edition that the records name, in lower case, or `unknown_edition`.
  - &reservation_key {name: reservation_key, description: "The reservation's id in lower case, for joins."}
  - &edition {name: edition, description: "The edition that sets the price, in lower case, or `unknown_edition`."}
  - &is_held
    name: is_held
    description: Whether records tell how many slots were held. If not, use stands in for them.
  - &cost_nanos
    name: cost_nanos
    description: The cost in billionths, so that shares add up exactly. NULL if a price is missing.
  - &missing_sku {name: missing_sku, description: The price that is needed and not known. NULL if none is missing.}
  - &billing_date {name: billing_date, description: "The day in US Pacific time, which is how Google bills."}
  - &baseline_slot_ms {name: baseline_slot_ms, description: Slot time held as a baseline or commitment.}
  - &used_slot_ms {name: used_slot_ms, description: "Slot time that the reservation's jobs used."}
  - &borrowed_slot_ms {name: borrowed_slot_ms, description: "Use that came from the pool's spare slots."}
  - &lent_slot_ms {name: lent_slot_ms, description: Spare slot time that others used.}
  - &standby_slot_ms
    name: standby_slot_ms
    description: Slot time of a failover baseline that is billed in the other region.
  - &unexplained_slot_ms
    name: unexplained_slot_ms
    description: Use beyond what it held or borrowed. 0 for a small overrun where borrowing is barred or recorded.
  - &pool_cost_nanos
    name: pool_cost_nanos
    description: The whole pool's price for baselines and commitments, in billionths.
  - &pool_missing_sku {name: pool_missing_sku, description: A price that the pool needs and lacks.}
  - &may_borrow
    name: may_borrow
    description: Whether it may use the idle slots of others. True unless a record bars it.
  - &has_seconds {name: has_seconds, description: Whether the timeline has `per_second_details` for all of this time.}
  - &is_assumed
    name: is_assumed
    description: Whether it is a commitment before the first snapshot of it, with no record of when it began.
  - &is_commitment_assumed {name: is_commitment_assumed, description: Whether the price rests on a commitment of unknown start.}
  - &is_spark {name: is_spark, description: "Whether it is a Spark procedure, which is billed outside any reservation."}
  - &timeline_from {name: timeline_from, description: Its first second in the timeline.}
  - &timeline_to {name: timeline_to, description: A time in its last second there.}
  - &day_version {name: day_version, description: A digest of all that the day's rows in the ledger follow from.}
  - &is_idle {name: is_idle, description: "Whether the row is idle slots, and so has no job."}
  - &charged_edition {name: edition, description: "The edition, in capitals. NULL if unknown."}
  - &used_nanos
    name: used_nanos
    description: >-
      The part of the cost that the work itself took: its on-demand cost, or its slot time at that hour's average price
      for a slot held. The rest paid for slots that were held and not used.
  - &on_demand_nanos
    name: on_demand_nanos
    description: What the work would cost on demand, in billionths. NULL if its bytes or the price are unknown.
  - &cost {name: cost, description: "`cost_nanos` in dollars."}
  - &used_cost {name: used_cost, description: "`used_nanos` in dollars."}
  - &unused_cost {name: unused_cost, description: The rest of the cost.}
  - &on_demand_cost {name: on_demand_cost, description: "`on_demand_nanos` in dollars."}
  - &is_estimated {name: is_estimated, description: Whether the cost is an estimate.}
  - &is_last_row {name: is_last_row, description: True on exactly one row of each job. Count jobs by it.}
  - &target_table {name: target_table, description: The full name of the table that the job wrote. NULL for a hidden one.}

models:
  - name: int_scripts
    description: Internal. One row per script, with the totals of its loaded children.
    columns:
      - *job_key
      - *region
      - *project_id
      - *job_id
      - {name: labels, description: "The script's own labels."}
      - {name: comment_dbt_model, description: The dbt model in its query comment.}
      - {name: label_dbt_model, description: The dbt model in its labels.}
      - *bi_tool
      - {name: has_children, description: Whether any child is loaded.}
      - {name: children_billed_bytes, description: The bytes of its loaded children.}
      - {name: children_slot_ms, description: Their slot time.}
      - {name: children_reservation_id, description: A reservation that they ran in.}
      - {name: children_edition, description: Its edition.}
      - {name: first_time, description: The first second of the script or any child.}
      - {name: last_time, description: The last.}
      - name: has_unlinked_children
        description: Whether jobs with a child's kind of id and no parent ran in the project during the script.

  - name: int_unhashed_repeats
    description: Internal. One row per job that has no query hash of Google's, but the text of a job that has.
    columns:
      - *job_key
      - {name: query_hash, description: "The hash of the latest such job before it, else of the first."}
      - *timeline_from
      - *timeline_to

  - name: int_dbt_model_labels
    description: Internal. One row per label value that stands for exactly one of the models that comments name.
    columns:
      - {name: label, description: The value of a `node_id` or `dbt_model` label.}
      - {name: dbt_model, description: "The model's full name."}

  - name: int_job_work
    description: >-
      Internal. One row per job with work of its own, and how that work is charged. A script keeps only what its loaded
      children leave of its totals.
    columns: &job_work_columns
      - *job_key
      - *region
      - *project_id
      - *job_id
      - *parent_job_id
      - *user_email
      - *job_type
      - *statement_type
      - *creation_time
      - {name: billing_date, description: "The Pacific day on which it ended, or was last seen."}
      - *pricing_model
      - *reservation_id
      - {name: edition, description: "The edition in the job's records."}
      - {name: is_script, description: Whether it is what is left of a script.}
      - *is_spark
      - *is_shared_pool
      - *slot_ms
      - {name: total_slot_ms, description: Its slot time with that of its children.}
      - *billed_bytes
      - name: chargeable_bytes
        description: The bytes that the on-demand price applies to. 0 for free jobs, and NULL if unknown or for Spark.
      - *unpriced_reason
      - *estimate_reason
      - *error_reason
      - *labels
      - *dbt_model
      - *bi_tool
      - *query_hash
      - *query
      - *query_opening
      - *is_query_truncated
      - *referenced_tables
      - *source_tables
      - *destination_table
      - {name: start_time, description: When it started to run.}
      - {name: is_unfinished, description: Whether it was last seen pending or running.}
      - {name: is_continuous, description: Whether its record shows a continuous query.}
      - {name: model_type, description: The type of the model that it creates.}
      - {name: end_time, description: When it ended.}
      - {name: cache_hit, description: Whether the result came from the query cache.}
      - *timeline_from
      - *timeline_to

  - name: int_day_versions
    description: Internal. One row per billing day that a job or a held slot touches.
    columns: [*billing_date, *day_version]

  - name: int_ledger_days
    description: >-
      Internal. One row per billing day while the ledger is being built, and none in between. A full refresh, or a run
      that builds any view or seed, settles no day.
    columns:
      - *billing_date
      - *day_version
      - {name: is_settled, description: "Whether the ledger has the day at this version, so that it is not priced again."}

  - name: int_work_to_price
    description: Internal. The rows of `int_job_work` that can bear on a day that is not settled. Between builds, all of them.
    columns: *job_work_columns

  - name: int_job_hours
    description: >-
      Internal. One row per hour and reservation of each job that crosses an hour or has imported seconds. Other jobs
      lie within one hour, so costs need not read their seconds.
    columns:
      - *job_key
      - *hour_start
      - {name: imported_reservation_id, description: "The reservation of imported seconds. NULL means the job's own."}
      - *slot_ms
      - {name: batch, description: The last load that touched the job.}

  - name: int_history_span
    description: Internal. One row with the whole hours that the records cover. Held slots are billed no further.
    columns:
      - {name: history_start, description: The start of the first hour.}
      - {name: history_end, description: The end of the last.}

  - name: int_timeline_periods
    description: >-
      Internal. RESERVATIONS_TIMELINE as periods of one baseline within an hour. A load that touches an hour appends it
      anew, and only its rows of the highest batch count.
    columns:
      - *region
      - *admin_project_id
      - *reservation_id
      - {name: edition, description: The edition in the export.}
      - *hour_start
      - *baseline_slots
      - name: is_standby
        description: Whether this is the region of a failover reservation in which its baseline is not billed.
      - *period_start
      - *period_end
      - *autoscaled_slot_ms
      - {name: may_borrow, description: Whether it may use the idle slots of others. NULL if the export does not say.}
      - {name: borrowed_slot_ms, description: What the timeline says it borrowed. NULL if it has no figure.}
      - {name: lent_slot_ms, description: What the timeline says it lent. NULL if it has no figure.}
      - *has_seconds
      - {name: batch, description: The last load that touched the hour.}

  - name: int_commitment_periods
    description: Internal. One row per commitment and period, within an hour, in which it was active and unchanged.
    columns:
      - *region
      - *admin_project_id
      - {name: edition, description: The edition in the records.}
      - *commitment_plan
      - *hour_start
      - *period_start
      - *period_end
      - *committed_slots
      - *is_assumed

  - name: int_held_periods
    description: >-
      Internal. One row per reservation or commitment and period, within an hour, with the slots that it held. Timeline
      rows come first, and changes fill the time that they do not cover.
    columns:
      - *region
      - *admin_project_id
      - {name: reservation_id, description: NULL for a commitment.}
      - *recorded_edition
      - *commitment_plan
      - *hour_start
      - *period_start
      - *period_end
      - *baseline_slots
      - {name: standby_slots, description: A failover baseline that is billed in the other region.}
      - *committed_slots
      - *autoscaled_slot_ms
      - *may_borrow
      - {name: borrowed_slot_ms, description: What the timeline says it borrowed. NULL if it has no figure.}
      - {name: lent_slot_ms, description: What the timeline says it lent. NULL if it has no figure.}
      - *has_seconds
      - *is_assumed

  - name: int_reservation_editions
    description: Internal. One row per reservation with the last edition that any record names.
    columns:
      [*region, *reservation_key, *edition]

  - name: int_capacity_use
    description: >-
      Internal. One row per job and bill that it shares in. A bill is a reservation-hour, divided where the records of
      held slots begin or end within it.
    columns:
      - *job_key
      - *region
      - *reservation_id
      - *reservation_key
      - *hour_start
      - *is_held
      - *recorded_edition
      - *slot_ms
      - {name: is_last_piece, description: "True on the job's last row."}

  - name: int_pool_hours
    description: >-
      Internal. One row per pool and hour, with the price of its commitments and of baselines beyond them. A pool is the
      reservations of one admin project, region and edition.
    columns:
      - *region
      - *admin_project_id
      - *edition
      - *hour_start
      - *billing_date
      - {name: unassigned_slot_ms, description: Committed slot time beyond the baselines.}
      - *cost_nanos
      - {name: committed_nanos, description: The part of that which is the fee of commitments that have a price.}
      - *is_commitment_assumed
      - *missing_sku

  - name: int_pool_members
    description: >-
      Internal. One row per bill, with the slot time that it held and used. Committed slots beyond the baselines have a
      row with no reservation.
    columns:
      - *region
      - *admin_project_id
      - *edition
      - *hour_start
      - *reservation_key
      - *is_held
      - *recorded_edition
      - *reservation_id
      - *baseline_slot_ms
      - *standby_slot_ms
      - *autoscaled_slot_ms
      - *used_slot_ms
      - *pool_cost_nanos
      - *pool_missing_sku
      - *is_commitment_assumed
      - *may_borrow
      - {name: recorded_borrowed_slot_ms, description: What the timeline says it borrowed. NULL if it has no figure.}
      - {name: recorded_lent_slot_ms, description: What the timeline says it lent. NULL if it has no figure.}
      - *has_seconds

  - name: int_reservation_hours
    description: Internal. One row per bill, with the slot time that it held, used, borrowed and lent.
    columns:
      - *region
      - *admin_project_id
      - *edition
      - *hour_start
      - *reservation_key
      - *is_held
      - *recorded_edition
      - *reservation_id
      - *baseline_slot_ms
      - *standby_slot_ms
      - *autoscaled_slot_ms
      - *used_slot_ms
      - *pool_cost_nanos
      - *pool_missing_sku
      - *is_commitment_assumed
      - *billing_date
      - *borrowed_slot_ms
      - *lent_slot_ms
      - *unexplained_slot_ms

  - name: int_reservation_bills
    description: Internal. One row per bill, priced. The price of lent slots moves to the bills that borrowed them.
    columns:
      - *region
      - *admin_project_id
      - *edition
      - *hour_start
      - *reservation_key
      - *is_held
      - *recorded_edition
      - *reservation_id
      - *billing_date
      - *baseline_slot_ms
      - *autoscaled_slot_ms
      - *used_slot_ms
      - *borrowed_slot_ms
      - *lent_slot_ms
      - *unexplained_slot_ms
      - *is_commitment_assumed
      - {name: is_idle, description: Whether no job used its slots.}
      - {name: held_nanos, description: "The price of what it held, in billionths."}
      - {name: autoscaled_nanos, description: The autoscaled part of that.}
      - *cost_nanos
      - {name: used_nanos, description: The part of that which paid for the slot time that its jobs used.}
      - *missing_sku
      - *day_version

  - name: int_ledger
    description: >-
      Internal. The ledger that every cost mart sums, with each dollar once. One row per job, billing day and
      reservation, and one per day for each reservation's idle hours. It is stored, and a build prices only the
      billing days whose jobs, held slots or prices changed.
    columns:
      [*job_key, *is_idle, *region, *billing_date, *pricing_model, *reservation_id, *charged_edition, *cost_nanos,
       *used_nanos, *on_demand_nanos, *is_spark, *is_estimated, *estimate_reason, *unpriced_reason, *missing_sku,
       *is_last_row, *slot_ms, *billed_bytes, *project_id, *job_id, *parent_job_id, *user_email, *job_type,
       *statement_type, *creation_time, *is_shared_pool, *error_reason, *labels, *dbt_model, *bi_tool, *query_hash,
       *target_table, *day_version]

  - name: int_charges
    description: Internal. The ledger in dollars, with each job's text and tables. What needs neither reads `int_ledger`.
    columns:
      [*job_key, *is_idle, *region, *billing_date, *pricing_model, *reservation_id, *charged_edition, *cost_nanos,
       *used_nanos, *on_demand_nanos, *is_spark, *is_estimated, *estimate_reason, *unpriced_reason, *missing_sku,
       *is_last_row, *slot_ms, *billed_bytes, *project_id, *job_id, *parent_job_id, *user_email, *job_type,
       *statement_type, *creation_time, *is_shared_pool, *error_reason, *labels, *dbt_model, *bi_tool, *query_hash,
       *target_table, *day_version, *cost, *used_cost, *unused_cost, *on_demand_cost, *query, *query_opening,
       *is_query_truncated, *referenced_tables, *source_tables, *destination_table]

  - name: int_external_usage
    description: Internal. One row per job and way of billing, for jobs that had other services work for them.
    columns:
      - *region
      - *billing_date
      - {name: is_billed_apart, description: "True on the Services SKU, and false for work in the job's own totals."}
      - {name: slot_ms, description: The slot time of those services.}
      - {name: billed_bytes, description: Their part of the job's billed bytes. NULL on the Services SKU.}

  - name: int_price_overrides
    description: Internal. One row per contract rate, from `prices.csv` and the var `slotbook_price_overrides`.
    columns:
      - *region
      - {name: sku, description: What is priced.}
      - {name: valid_from, description: The first billing day. NULL means always.}
      - {name: price, description: The price of one TiB or slot-hour.}
      - {name: source, description: Where the rate was written.}
      - {name: precedence, description: "1 for the file, which beats the var."}
