models:
  - name: stg_billing__export_rows
    description: >-
      Internal. One row per archived row of a standard or detailed export, typed and judged.
    columns: &bill_row_columns
      - {name: batch, description: The load that brought the row.}
      - {name: file, description: The file's number in that batch.}
      - {name: position, description: "The row's place in the file, from 1."}
      - {name: source, description: "`detailed`, `standard` or `cost_table`."}
      - name: shard_set
        description: >-
          What the shards of one export have in common in their paths. NULL for any other file.
      - {name: column_set, description: Which of the columns that tell rows apart the file has. NULL for a cost table.}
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
      - {name: location, description: "The region or multi-region, as the export spells it."}
      - name: project_id
        description: >-
          The project that is charged. For slots it is the admin project. NULL for a charge to the account.
      - {name: project_number, description: "That project's number, if the file has it."}
      - {name: resource_name, description: The detailed export's `resource.name`.}
      - {name: resource_path, description: Its `resource.global_name`.}
      - {name: labels, description: "The keys and values of the row's labels, by key. Empty if it has none."}
      - {name: service, description: "The service's name, such as `BigQuery Reservation API`, or else its id."}
      - {name: sku_id, description: Google's id of the SKU.}
      - {name: sku, description: The SKU's description.}
      - {name: cost_type, description: As the file spells it.}
      - {name: correction, description: "The id of the correction that the row is part of, or else its type or mode."}
      - {name: metered_amount, description: The usage as it was metered.}
      - {name: metered_unit, description: "The unit of that, such as `bytes`."}
      - {name: priced_amount, description: The usage in the unit of its price. NULL for a cost table's credit.}
      - {name: priced_unit, description: "That unit, such as `tebibyte`."}
      - {name: currency, description: The invoice's currency. Never add up amounts in different ones.}
      - {name: conversion_rate, description: Units of that currency to a US dollar. NULL if the file does not say.}
      - {name: list_cost, description: The cost at list price. NULL if the file does not say.}
      - {name: gross_cost, description: "The cost at your prices, before credits."}
      - {name: credits, description: "The sum of the credits, which is negative, or 0."}
      - {name: problem, description: Why the row is set aside. NULL if it is sound.}

  - name: stg_billing__cost_table_rows
    description: >-
      Internal. One row per archived row of a cost table, in the shape of an export's.
    columns: *bill_row_columns
