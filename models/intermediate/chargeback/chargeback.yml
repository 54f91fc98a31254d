anchors:
  - &owner {name: owner, description: "Who pays, in the first dimension."}
  - &sub_owner {name: sub_owner, description: "The same in the second. NULL if there is none."}
  - &region {name: region, description: "The region."}
  - &project_id {name: project_id, description: "The project. NULL for idle slots."}
  - &edition {name: edition, description: "The edition of the slots."}
  - &billing_date {name: billing_date, description: "The billing day."}
  - &pricing_model {name: pricing_model, description: "As in `job_costs`."}
  - &is_spark {name: is_spark, description: "Whether the work is Spark procedures."}
  - &is_script_remainder {name: is_script_remainder, description: "Whether it is scripts whose statements were not loaded."}
  - &is_named {name: is_named, description: Whether the bill names the jobs.}
  - &deciding_labels {name: deciding_labels, description: The labels that the owners could depend on. Empty if none.}
  - &used_nanos {name: used_nanos, description: "The cost of the work's own use, in billionths of a dollar."}
  - &job_count {name: job_count, description: "How many jobs."}
  - &unpriced_job_count {name: unpriced_job_count, description: "How many of them have no cost."}
  - &slot_ms {name: slot_ms, description: "Slot time used."}
  - &billed_bytes {name: billed_bytes, description: "Bytes billed."}

models:
  - name: int_owner_patterns
    description: >-
      Internal. The owners' rules in the form in which they match a charge's traits. One row per rule, and one more
      for each folder that it matches by name.
    columns:
      - {name: line, description: "The rule's place. The first that matches wins."}
      - {name: owner, description: "Who pays. NULL if the matched value names the owner."}
      - {name: field, description: "What is matched, in lower case. A name with its project is a `_path`."}
      - {name: pattern, description: "`field=value` in lower case, or for LIKE, with the escape `!`."}
      - {name: has_wildcard, description: "Whether the pattern is for LIKE."}
      - {name: valid_from, description: "The first day on which it holds."}
      - {name: valid_to, description: "The last."}

  - name: int_owner_costs
    description: >-
      Internal. The ledger, summed by all that tells who pays.
    columns:
      - {name: billing_date, description: "The first of its days, which all lie in one month."}
      - *region
      - *project_id
      - *pricing_model
      - *edition
      - {name: reservation, description: "The reservation. NULL for other work, and for commitments beyond the baselines."}
      - {name: is_idle, description: "Whether it is hours with no use."}
      - *is_spark
      - *is_script_remainder
      - *is_named
      - *deciding_labels
      - *used_nanos
      - {name: unused_nanos, description: "Its share of the unused slots of the hours in which it ran."}
      - {name: estimated_used_nanos, description: "The part of `used_nanos` that is an estimate."}
      - {name: estimated_unused_nanos, description: "The same for `unused_nanos`."}
      - {name: reserved_slot_ms, description: "Its priced slot time in the reservation."}
      - *job_count
      - *unpriced_job_count
      - *slot_ms
      - *billed_bytes
      - *owner
      - *sub_owner

  - name: int_owner_shares
    description: >-
      Internal. What owners pay under the rule for unused slots, once for the chosen days and once for each month. Use
      and unused slots are separate rows.
    columns:
      - {name: period, description: "`chosen`, or a month such as `2025-06`."}
      - *owner
      - *sub_owner
      - *region
      - *edition
      - *project_id
      - *pricing_model
      - *is_spark
      - *is_script_remainder
      - *is_named
      - *deciding_labels
      - {name: cost_nanos, description: "What is owed, in billionths of a dollar. NULL if unpriced."}
      - *used_nanos
      - {name: estimated_nanos, description: "The part of the cost that is an estimate."}
      - *job_count
      - *unpriced_job_count
      - *slot_ms
      - *billed_bytes

  - name: int_dataset_shares
    description: Internal. Each dataset's part of its project's storage cost in a month, as `exact_share` reads it.
    columns:
      - {name: usage_month, description: The month.}
      - {name: project_id, description: The dataset's project.}
      - {name: storage_kind, description: "The region and billing model, such as `us/logical`, or `any`."}
      - {name: dataset_id, description: The dataset.}
      - {name: fraction_before, description: The part of the datasets whose names come before it.}
      - {name: fraction_after, description: The same with its own.}

  - name: int_invoice_charges
    description: >-
      Internal. The bill, summed by day and by all that tells who pays, with storage shared among datasets.
    columns:
      - {name: invoice_month, description: "The invoice."}
      - {name: currency, description: "Its currency."}
      - {name: usage_month, description: The month of the work that it pays for.}
      - *billing_date
      - *region
      - {name: project_id, description: "The project that the bill names."}
      - {name: category, description: "As in `billed_costs`."}
      - *edition
      - {name: pool, description: "Which of slotbook's costs share it: `slots`, `on_demand`, `scripts`, `spark` or NULL."}
      - {name: is_unloaded_job, description: "Whether the bill names a job that is not loaded."}
      - {name: is_shared, description: "Whether it is a share of storage that names no dataset."}
      - *deciding_labels
      - *billed_bytes
      - {name: gross_cost, description: "The cost before credits."}
      - {name: credits, description: "The credits."}
      - *owner
      - *sub_owner

  - name: int_invoice_shares
    description: Internal. Each charge of `int_invoice_charges`, in the parts that its owners pay.
    columns:
      - {name: invoice_month, description: The invoice.}
      - {name: currency, description: Its currency.}
      - {name: category, description: As in `billed_costs`.}
      - *owner
      - *sub_owner
      - {name: is_shared, description: Whether slotbook's own costs decided the part.}
      - {name: is_unmatched, description: Whether it is for compute that no loaded work accounts for.}
      - {name: unused_fraction, description: How much of it is for slots held and not used.}
      - {name: cost, description: "The part, net of credits."}
      - {name: credits, description: The credits in it.}
