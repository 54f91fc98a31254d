anchors:
  - &job_key {name: job_key, description: "A hash of the job's region, project and id."}
  - &workload {name: workload, description: The workload in the first rule that matches the job. NULL if none does.}
  - &workload_field {name: workload_field, description: "That rule's field, as it is written."}

models:
  - name: int_workload_patterns
    description: Internal. The rules in `slotbook_workloads`, as patterns for traits. No rows if it is unset.
    columns:
      - {name: rule_number, description: "The rule's place in the list, from 1. The lowest that matches wins."}
      - {name: workload, description: The workload that the rule names.}
      - {name: workload_field, description: "The rule's field, as it is written."}
      - {name: field, description: The kind of trait that the pattern is for.}
      - {name: pattern, description: "`field=value` in lower case, for LIKE if it has a wildcard."}
      - {name: has_wildcard, description: Whether the rule's pattern has a star.}

  - name: int_job_workloads
    description: Internal. One row per job that a rule in `slotbook_workloads` matches.
    columns:
      - *workload
      - *workload_field
      - *job_key

  - name: int_job_streams
    description: >-
      Internal. One row per row of `int_job_work`, with its stream: the jobs that can only move together, because the
      same assignment would move them.
    columns:
      - *job_key
      - &region {name: region, description: "The region, in lower case."}
      - &project_id {name: project_id, description: The project that ran the job.}
      - &assignment_type {name: assignment_type, description: The job type of the assignment that applies to it.}
      - &reservation_id {name: reservation_id, description: "Where it ran, in one spelling. NULL on demand."}
      - *workload
      - *workload_field
      - &principal {name: principal, description: "Who ran it where that field is `user`, else NULL."}
      - &recorded_reservation_id {name: recorded_reservation_id, description: The reservation as its record spells it.}
      - &job_id {name: job_id, description: The job's id.}
      - &statement_type {name: statement_type, description: The kind of SQL statement. NULL for other jobs.}
      - &creation_time {name: creation_time, description: When it was submitted.}
      - &start_time {name: start_time, description: When it started to run.}
      - &billing_date {name: billing_date, description: "The Pacific day on which it ended, or was last seen."}
      - &pricing_model {name: pricing_model, description: "`on_demand`, `capacity` or `free`. NULL if unknown."}
      - &is_script {name: is_script, description: Whether it is what is left of a script.}
      - &is_spark {name: is_spark, description: Whether it is a Spark procedure.}
      - &is_shared_pool {name: is_shared_pool, description: Whether it ran in the free shared pool.}
      - &is_unfinished {name: is_unfinished, description: Whether it was last seen pending or running.}
      - &slot_ms {name: slot_ms, description: Its own slot time. NULL if unknown.}
      - &billed_bytes {name: billed_bytes, description: Its own billed bytes. NULL if unknown.}
      - &chargeable_bytes {name: chargeable_bytes, description: The bytes that the on-demand price applies to.}
      - &unpriced_reason {name: unpriced_reason, description: Why its record gives no cost. NULL if it gives one.}
      - &observed_slot_ms
        name: observed_slot_ms
        description: For an unfinished job, the slot time that its samples or imported seconds show. Else NULL.
      - &is_shapeless {name: is_shapeless, description: Whether it is unfinished and has neither.}
      - &stream_name {name: stream_name, description: "The columns from `region` to `principal`, as one text."}

  - name: int_job_measures
    description: Internal. `int_job_streams`, with each job's work both in slot time and priced by the byte.
    columns:
      - *job_key
      - *region
      - *project_id
      - *assignment_type
      - *reservation_id
      - *workload
      - *workload_field
      - *principal
      - *recorded_reservation_id
      - *job_id
      - *statement_type
      - *creation_time
      - *start_time
      - *billing_date
      - *pricing_model
      - *is_script
      - *is_spark
      - *is_shared_pool
      - *is_unfinished
      - *slot_ms
      - *billed_bytes
      - *chargeable_bytes
      - *unpriced_reason
      - *observed_slot_ms
      - *is_shapeless
      - *stream_name
      - {name: own_sku, description: The price that it pays outside a reservation.}
      - {name: has_price, description: Whether that price is known.}
      - {name: paid_slot_ms, description: The slot time that a reservation would have to supply. NULL if unknown.}
      - {name: on_demand_nanos, description: "Its cost by the byte, in billionths. NULL if unknown."}
      - {name: spark_nanos, description: "A Spark procedure's cost, in billionths. NULL for other jobs, or if unknown."}
      - {name: is_unmeasured, description: Whether it did work but reports no slot time.}
