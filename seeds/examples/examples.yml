seeds:
  - name: example_job_exports
    description: >
      Invented job events, spelled as a JOBS export, from which the models derive the results of Google's six
      documented examples. Some rows are there to be left out by a filter, a scope or the clock.
    config:
      column_types: {total_slot_ms: bigint, total_bytes_billed: bigint}
    columns:
      - {name: job_id, description: The job's id.}
      - {name: project_id, description: The project that ran it.}
      - {name: region, description: Where it ran.}
      - {name: user_email, description: Who ran it.}
      - {name: job_type, description: QUERY or LOAD.}
      - {name: statement_type, description: Empty for a load.}
      - {name: priority, description: INTERACTIVE or BATCH.}
      - {name: state, description: The state when the row was written.}
      - {name: creation_time, description: When it was submitted.}
      - {name: start_time, description: When it began to run.}
      - {name: end_time, description: Empty while it runs.}
      - {name: reservation_id, description: Empty for on-demand work.}
      - {name: edition, description: The reservation's edition.}
      - {name: total_slot_ms, description: Slot time so far.}
      - {name: total_bytes_billed, description: Bytes billed.}
      - {name: parent_job_id, description: The script that it is part of.}
      - {name: labels, description: Keys and values as JSON.}
      - {name: timeline, description: Cumulative samples as JSON.}

  - name: example_hierarchy_resources
    description: >
      Invented projects and folders in two organizations, with the fields of the Resource Manager API.
    columns:
      - {name: name, description: The resource's type and number.}
      - {name: projectId, description: Empty for a folder.}
      - {name: displayName, description: The name that people see.}
      - {name: parent, description: The folder or organization that holds it.}

  - name: example_reservation_timeline_exports
    description: >
      Three minutes of two invented reservations, spelled as a RESERVATIONS_TIMELINE export.
    columns:
      - {name: period_start, description: The minute.}
      - {name: project_id, description: The admin project.}
      - {name: reservation_id, description: The id that jobs carry.}
      - {name: reservation_name, description: The reservation's name.}
      - {name: edition, description: Its edition.}
      - {name: slot_capacity, description: Its baseline.}
      - {name: slots_assigned, description: Slots assigned in that minute.}
      - {name: slots_max_assigned, description: The most that it could use with idle slots.}

  - name: example_rest_jobs
    description: >
      Invented Job resources: one job seen while it ran and again when it was done, and a load that failed.
    columns:
      - {name: record, description: The resource as JSON.}

  - name: example_audit_entries
    description: >
      Invented audit entries: one in the current format, about a job that the REST seed has too, and one in the legacy
      format.
    columns:
      - {name: record, description: The entry as JSON.}

  - name: example_audit_splits
    description: >
      An invented audit entry that Cloud Logging cut in two, in the middle of its query.
    columns:
      - {name: record, description: The piece as JSON.}

  - name: example_billing_exports
    description: >
      An invented detailed export for the first days of November 2025. It names five of the example jobs and one that
      is not among them, and has the free tier, a discount, a credit, storage and a notebook.
    columns:
      - {name: record, description: The row as JSON.}

  - name: example_cost_tables
    description: An invented cost table for October 2025, with its header's facts on each row, as `load` archives it.
    config:
      column_types: {invoice_number: string, invoice_month: string, usage_start_date: string, usage_end_date: string}
    columns:
      - {name: billing_account_id, description: The billing account.}
      - {name: invoice_number, description: The invoice.}
      - {name: invoice_month, description: The month that it covers.}
      - {name: currency, description: Its currency.}
      - {name: project_id, description: The project that is charged.}
      - {name: service_description, description: The service.}
      - {name: sku_description, description: The SKU.}
      - {name: credit_type, description: Empty unless the row is a credit.}
      - {name: usage_start_date, description: The first day of usage.}
      - {name: usage_end_date, description: The last one.}
      - {name: usage_amount, description: How much was used.}
      - {name: usage_unit, description: The unit of that.}
      - {name: unrounded_cost, description: The charge or the credit.}
