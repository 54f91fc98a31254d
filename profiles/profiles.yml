slotbook:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('SLOTBOOK_WAREHOUSE', (env_var('SLOTBOOK_STORE', '') or '.') ~ '/warehouse.duckdb') }}"
      schema: slotbook
      threads: 1
      config_options:
        autoinstall_known_extensions: false
        storage_compatibility_version: latest
        preserve_insertion_order: false
        memory_limit: "{{ env_var('SLOTBOOK_MEMORY_LIMIT', '1GiB') }}"
      settings:
        TimeZone: UTC
