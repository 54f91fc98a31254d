anchors:
  - &invoice_month {name: invoice_month, description: "The invoice."}
  - &currency {name: currency, description: "Its currency, which every amount is in."}
  - &region {name: region, description: "The region. NULL if not known or not compared."}
  - &project_id {name: project_id, description: "The project. NULL if not known or not compared."}
  - &job_id {name: job_id, description: "The job. NULL if the row is not one job."}
  - &billing_date {name: billing_date, description: "The day of the usage. NULL for a whole month."}
  - &estimate {name: estimate, description: "slotbook's cost."}
  - &doubtful_estimate {name: doubtful_estimate, description: "The part of it that the records leave open."}
  - &gross_cost {name: gross_cost, description: "The bill's cost before credits."}
  - &list_cost {name: list_cost, description: "The bill's cost at list price."}
  - &usage_gap {name: usage_gap, description: "The billed usage at slotbook's price, less what was expected."}
  - &free_cost {name: free_cost, description: "The free tier's usage at slotbook's price."}
  - &corrected_cost {name: corrected_cost, description: "The usage in corrections, at slotbook's price."}
  - &is_billed {name: is_billed, description: "Whether the bill has a row for it."}
  - &usage_tolerance {name: usage_tolerance, description: "How far the bill's rounding can move its usage."}
  - &price_tolerance {name: price_tolerance, description: "How far the bill's rounding can move its cost."}
  - &is_unloaded_statement {name: is_unloaded_statement, description: "Whether it is a script's statement that is not loaded."}
  - &is_commitment {name: is_commitment, description: "Whether it is a commitment's fee."}

models:
  - name: int_invoice_rows
    description: >-
      Internal. The rows of `billed_costs` that hold money or compute, each with the loaded job that it names.
    columns:
      - *invoice_month
      - *currency
      - {name: source, description: "The bill's format."}
      - {name: usage_date, description: "The billing day, else the month's first."}
      - {name: day_count, description: "How many days it spans, which is one but in a cost table."}
      - {name: usage_month, description: The month of the work that it pays for.}
      - {name: usage_start_time, description: "The hour, in UTC."}
      - *region
      - *project_id
      - *job_id
      - {name: dataset_id, description: "The dataset."}
      - {name: sku, description: "The bill's SKU."}
      - {name: category, description: "As in `billed_costs`."}
      - {name: edition, description: "The edition of the slots."}
      - {name: price_sku, description: "slotbook's name for the SKU."}
      - *is_commitment
      - {name: storage_kind, description: "The region and billing model of storage, such as `us/logical`."}
      - {name: is_correction, description: Whether the bill marks it as one.}
      - {name: charge_kind, description: "The category, or `tax`, `rounding_error` or `adjustment`."}
      - {name: billed_bytes, description: "On-demand usage."}
      - {name: slot_ms, description: "Slot time billed."}
      - *list_cost
      - *gross_cost
      - {name: credits, description: "The credits."}
      - {name: labels, description: "The loaded job's labels, else the bill's."}
      - {name: job_key, description: "The loaded job, or NULL."}
      - {name: job_billing_date, description: "The day on which it ended."}
      - {name: job_bytes, description: The bytes that its own record says were billed.}
      - {name: statement_type, description: "Its statement type."}
      - {name: user_email, description: "Who ran it."}
      - {name: reservation_id, description: "Its reservation."}
      - {name: dbt_model, description: "Its dbt model."}
      - *is_unloaded_statement

  - name: int_invoice_currencies
    description: >-
      Internal. One row per invoice month and currency.
    columns:
      - *invoice_month
      - *currency
      - {name: conversion_rate, description: "Units per US dollar. NULL if the bill gives none."}
      - {name: provisional_from, description: "The first day whose rows may still arrive, or NULL."}
      - {name: is_main, description: "Whether it is the month's largest, which takes the work that no row names."}

  - name: int_on_demand_matches
    description: >-
      Internal. The ledger beside the bill. One row per invoice and job, or where the bill names no job per project
      and day, or project and month.
    columns:
      - *invoice_month
      - *currency
      - *region
      - *project_id
      - *job_id
      - *billing_date
      - {name: is_loaded, description: "Whether the store has such jobs."}
      - *is_billed
      - *is_unloaded_statement
      - {name: estimate_reason, description: "Why a job is estimated, or NULL."}
      - {name: unpriced_reason, description: "Why one is unpriced, or NULL."}
      - *estimate
      - *doubtful_estimate
      - {name: recorded_cost, description: "A named job's own bytes at slotbook's price, in whichever month it ran."}
      - *corrected_cost
      - *free_cost
      - *gross_cost
      - *usage_tolerance
      - *price_tolerance
      - *usage_gap

  - name: int_on_demand_causes
    description: >-
      Internal. The rows of `int_on_demand_matches`, each with the cause of its gap.
    columns:
      - *invoice_month
      - *currency
      - {name: category, description: "`on_demand` or `slots`."}
      - *region
      - *project_id
      - *job_id
      - *billing_date
      - *estimate
      - *usage_gap
      - {name: cause, description: "Why the usage differs. NULL if it does not, or if nothing explains it."}
      - {name: explained_gap, description: "The part of `usage_gap` that the cause accounts for."}
      - *free_cost
      - {name: commitment_fee, description: "What a flat monthly fee adds to the ledger's hours."}
      - *gross_cost
      - *price_tolerance

  - name: int_slot_matches
    description: >-
      Internal. The ledger beside the bill. One row per invoice, region and day, and one per invoice and region for
      commitments.
    columns:
      - *invoice_month
      - *currency
      - *is_commitment
      - *region
      - *billing_date
      - *is_billed
      - {name: has_usage, description: "Whether the bill gives slot time that slotbook can price."}
      - {name: is_lower_bound, description: "Whether some held slots were estimated from use."}
      - {name: is_unpriced, description: "Whether some slots have no price."}
      - *estimate
      - *doubtful_estimate
      - {name: usage_cost, description: "The billed usage at slotbook's price."}
      - {name: unrecorded_project_id, description: A project that was billed for slots with no records.}
      - *corrected_cost
      - {name: hourly_cost, description: What the billed usage would cost without a commitment.}
      - {name: unrecorded_cost, description: "The part of it for slots of which there are no records."}
      - *list_cost
      - *gross_cost
      - *usage_tolerance
      - *price_tolerance

  - name: int_slot_causes
    description: >-
      Internal. The rows of `int_slot_matches`, each with the cause of its gap.
    columns:
      - *invoice_month
      - *currency
      - {name: category, description: "`on_demand` or `slots`."}
      - *region
      - *project_id
      - *job_id
      - *billing_date
      - *estimate
      - *usage_gap
      - {name: cause, description: "Why the usage differs. NULL if it does not, or if nothing explains it."}
      - {name: explained_gap, description: "The part of `usage_gap` that the cause accounts for."}
      - *free_cost
      - {name: commitment_fee, description: "What a flat monthly fee adds to the ledger's hours."}
      - *gross_cost
      - *price_tolerance
