models:
  - name: int_bill_records
    description: >-
      Internal. One row per archived row of any bill, with repeats and bad rows. Each is parsed once, when it arrives.
    columns:
      - {name: batch, description: The load that brought the row.}
      - {name: file, description: The file's number in that batch.}
      - {name: position, description: "The row's place in the file, from 1."}
      - {name: source, description: "`detailed`, `standard` or `cost_table`."}
      - name: shard_set
        description: >-
          What the shards of one export have in common in their paths. NULL for any other file.
      - {name: column_set, description: Which of the columns that tell rows apart the file has. NULL for a cost table.}
      - {name: fingerprint, description: A hash of the values that tell one row from another.}
      - {name: sku_key, description: A hash of what the rules for SKUs look at.}
      - {name: billing_account_id, description: The billing account. NULL if the file does not name it.}
      - {name: invoice_number, description: The invoice. Only a cost table names it.}
      - name: invoice_month
        description: >-
          The month of the invoice that the row is on, such as `2025-06`. Late usage and corrections are older.
      - name: billing_date
        description: >-
          The day of the usage, in US Pacific time. For a cost table, the first day that the row covers, or else the
          month's.
      - {name: last_billing_date, description: The last day that the row covers. For an export it is `billing_date`.}
      - {name: usage_start_time, description: "When the hour of usage began, in UTC. NULL for a cost table."}
      - {name: export_time, description: "When Google added the row to the export, in UTC. NULL for a cost table."}
      - name: region
        description: >-
          The region in lower case, with `eu` for the bill's `europe`. Where a row has no location, as in a cost table,
          it comes from the SKU's name, or is NULL.
      - name: project_id
        description: >-
          The project that is charged. For slots it is the admin project. NULL for a charge to the account.
      - {name: project_number, description: "That project's number, if the file has it."}
      - {name: job_id, description: The job that a row of the detailed export names. Else NULL.}
      - {name: dataset_id, description: The dataset that a row of the detailed export names. Else NULL.}
      - name: bare_resource_name
        description: >-
          A resource's name that came with no path to say whether it is a job or a dataset.
      - {name: labels, description: "The keys and values of the row's labels, by key. Empty if it has none."}
      - {name: feature, description: "The value of the label `goog-bq-feature-type`, in upper case."}
      - {name: service, description: "The service's name, such as `BigQuery Reservation API`, or else its id."}
      - {name: sku_id, description: Google's id of the SKU.}
      - {name: sku, description: The SKU's description.}
      - name: cost_type
        description: >-
          `regular`, `tax`, `adjustment`, `rounding_error`, or the file's word in lower case.
      - {name: is_correction, description: Whether the row corrects an earlier one. It may be negative.}
      - {name: usage_bytes, description: The usage in bytes. NULL if it has another unit.}
      - {name: usage_ms, description: The usage in milliseconds. NULL if it has another unit.}
      - name: usage_amount
        description: >-
          The usage in the unit of its price, or as metered if the file has only that. NULL for a cost table's credit.
      - {name: usage_unit, description: "That unit, such as `tebibyte`, `hour` or `gibibyte month`."}
      - {name: currency, description: The invoice's currency. Never add up amounts in different ones.}
      - {name: conversion_rate, description: Units of that currency to a US dollar. NULL if the file does not say.}
      - {name: list_cost, description: The cost at list price. NULL if the file does not say.}
      - {name: gross_cost, description: "The cost at your prices, before credits."}
      - {name: credits, description: "The sum of the credits, which is negative, or 0."}
      - {name: problem, description: Why the row is set aside. NULL if it is sound.}

  - name: int_bill_copies
    description: >-
      Internal. One row per sound record that equals an earlier one, in its own file or in another.
    columns:
      - {name: batch, description: The load that brought the row.}
      - {name: file, description: The file's number in that batch.}
      - {name: position, description: "The row's place in the file, from 1."}
      - {name: copy_number, description: The row's number among the equal rows of its file.}
      - {name: is_repeat, description: "Whether another file has the same row, and counts in its place."}
      - {name: is_in_two_shards, description: Whether that file is a shard of the same export.}

  - name: int_bill_days
    description: >-
      Internal. One row per file, account, invoice, currency and billing day, with the totals of its rows that are no
      repeats, and whether the file stands for that month.
    columns:
      - {name: batch, description: The load that brought the row.}
      - {name: file, description: The file's number in that batch.}
      - {name: source, description: "`detailed`, `standard` or `cost_table`."}
      - {name: billing_account_id, description: The billing account. NULL if the file does not name it.}
      - name: invoice_month
        description: >-
          The month of the invoice that the row is on, such as `2025-06`. Late usage and corrections are older.
      - {name: invoice_number, description: The invoice. Only a cost table names it.}
      - {name: currency, description: The invoice's currency. Never add up amounts in different ones.}
      - name: billing_date
        description: >-
          The day of the usage, in US Pacific time. For a cost table, the first day that the row covers, or else the
          month's.
      - {name: last_billing_date, description: The last day that the row covers. For an export it is `billing_date`.}
      - name: exported_until
        description: >-
          The newest `export_time`, or usage where there is none. NULL for a cost table.
      - {name: readable_row_count, description: How many rows are not set aside.}
      - {name: row_count, description: How many of those are no repeats.}
      - name: shard_repeat_count
        description: >-
          How many rows with a cost were taken for repeats of a row in another shard of the same export.
      - {name: rounded_row_count, description: How many rows that count are of whole cents.}
      - {name: column_set, description: Which of the columns that tell rows apart the file has. NULL for a cost table.}
      - {name: gross_cost, description: "The cost at your prices, before credits."}
      - {name: credits, description: "The sum of the credits, which is negative, or 0."}
      - {name: cost, description: "`gross_cost` plus `credits`."}
      - name: is_standing
        description: >-
          Whether these rows count, since no better format or newer cost table covers their month.
      - {name: is_replaced, description: Whether a newer cost table covers it.}

  - name: int_bill_skus
    description: >-
      Internal. One row per service, SKU, feature and cost type on the bill, with the first rule that matches.
    columns:
      - {name: sku_key, description: A hash of what the rules for SKUs look at.}
      - name: category
        description: >-
          `on_demand`, `slots`, `storage`, the name of another charge from `sku_rules`, or `other`.
      - name: edition
        description: >-
          The edition whose slots are billed, such as `ENTERPRISE`. Spark and notebooks have one too. Else NULL.
      - name: price_sku
        description: >-
          The name in `skus` of slotbook's price for it, such as `enterprise_annual`. NULL if there is none.
      - {name: is_commitment, description: Whether the row is the fee of a commitment.}

  - name: int_bill_months
    description: >-
      Internal. One row per invoice month, account and currency: its totals, and how far its rows reach.
    columns:
      - {name: month_key, description: "Identifies the month, account and currency."}
      - name: invoice_month
        description: >-
          The month of the invoice that the row is on, such as `2025-06`. Late usage and corrections are older.
      - {name: billing_account_id, description: The billing account. NULL if the file does not name it.}
      - {name: currency, description: The invoice's currency. Never add up amounts in different ones.}
      - {name: month_start, description: The month's first day.}
      - {name: source, description: "`detailed`, `standard` or `cost_table`."}
      - {name: first_day, description: The first day of the month that has usage. NULL if all of it is older.}
      - {name: last_day, description: The last such day.}
      - {name: row_count, description: How many rows count.}
      - {name: gross_cost, description: "The cost at your prices, before credits."}
      - {name: credits, description: "The sum of the credits, which is negative, or 0."}
      - {name: cost, description: "`gross_cost` plus `credits`."}
      - {name: invoice_count, description: How many invoice numbers the rows have.}
      - name: shard_repeat_count
        description: >-
          How many rows with a cost were taken for repeats of a row in another shard of the same export.
      - name: exported_until
        description: >-
          The newest `export_time`, or usage where there is none. NULL for a cost table.
      - {name: first_open_day, description: The billing day 48 hours before `exported_until`.}
      - {name: provisional_from, description: That day or the first of the month. NULL if it is past the month.}
      - {name: empty_day_count, description: How many days before that have no rows.}

  - name: int_bill_set_aside
    description: >-
      Internal. The rows of bills that are set aside, counted by what is known of them. One with no month counts for
      each month of its file. Those of a file that does not stand are left out.
    columns:
      - {name: invoice_month, description: NULL if it could be any month.}
      - {name: billing_account_id, description: The billing account. NULL if the file does not name it.}
      - {name: currency, description: NULL if it could be any currency.}
      - {name: row_count, description: How many rows.}
