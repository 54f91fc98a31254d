seeds:
  - name: example_table_storage_exports
    description: Two invented tables, spelled as a TABLE_STORAGE export.
    config:
      column_types:
        active_logical_bytes: bigint
        long_term_logical_bytes: bigint
        active_physical_bytes: bigint
        long_term_physical_bytes: bigint
        fail_safe_physical_bytes: bigint
    columns:
      - {name: project_id, description: The project that holds the dataset.}
      - {name: table_schema, description: The dataset.}
      - {name: table_name, description: The table.}
      - {name: table_type, description: Its type.}
      - {name: creation_time, description: When it was created.}
      - {name: deleted, description: Whether it was dropped.}
      - {name: active_logical_bytes, description: Bytes before compression that changed in the last 90 days.}
      - {name: long_term_logical_bytes, description: Those that did not.}
      - {name: active_physical_bytes, description: Compressed bytes that changed in the last 90 days.}
      - {name: long_term_physical_bytes, description: Those that did not.}
      - {name: fail_safe_physical_bytes, description: Compressed bytes kept after time travel.}

  - name: example_storage_usage_exports
    description: One day of the same tables, spelled as a TABLE_STORAGE_USAGE_TIMELINE export.
    config:
      column_types:
        billable_total_logical_usage: bigint
        billable_active_logical_usage: bigint
        billable_total_physical_usage: bigint
        billable_active_physical_usage: bigint
    columns:
      - {name: usage_date, description: The billing day.}
      - {name: project_id, description: The project that holds the dataset.}
      - {name: table_schema, description: The dataset.}
      - {name: table_name, description: The table.}
      - {name: billable_total_logical_usage, description: MiB-seconds on logical billing.}
      - {name: billable_active_logical_usage, description: The active part of them.}
      - {name: billable_total_physical_usage, description: MiB-seconds on physical billing.}
      - {name: billable_active_physical_usage, description: The active part of them.}

  - name: example_schemata_exports
    description: Their two datasets, spelled as a SCHEMATA export.
    columns:
      - {name: catalog_name, description: The project.}
      - {name: schema_name, description: The dataset.}
      - {name: location, description: Its region.}

  - name: example_schemata_option_exports
    description: The options of the dataset that is on physical billing, spelled as a SCHEMATA_OPTIONS export.
    columns:
      - {name: catalog_name, description: The project.}
      - {name: schema_name, description: The dataset.}
      - {name: option_name, description: The option.}
      - {name: option_type, description: Its type.}
      - {name: option_value, description: Its value.}
