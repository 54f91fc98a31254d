slotbook:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('SLOTBOOK_WAREHOUSE', (env_var('SLOTBOOK_STORE', '') or '.') ~ '/warehouse.duckdb') }}"
      schema: slotbook
      threads: 4
      config_options:
        autoinstall_known_extensions: false
        storage_compatibility_version: latest
        preserve_insertion_order: false
        memory_limit: "{{ env_var('SLOTBOOK_MEMORY_LIMIT', '1GiB') }}"
        threads: "{{ env_var('SLOTBOOK_THREADS', '2') }}"
      settings:
        TimeZone: UTC
        # DuckDB plans by rows, not bytes. It would put wide records in a join's hash table, gather small groups of
        # them into large ones, and read many ahead.
        enable_caching_operators: false
        read_ahead_depth: 0
        # The first is off for the same reason. On the deepest marts the second takes longer than the query.
        disabled_optimizers: build_side_probe_side,projection_pullup
        # A load reads and writes each block once. Kept, they fill the memory, which DuckDB then keeps giving back.
        enable_external_file_cache: false
        write_buffer_row_group_count: 1
        # Every column is tried with each method, and a job has 200 of them. These never win.
        disabled_compression_methods: alp,alprd,chimp,patas,fsst,dictionary
    spark:
      type: spark
      method: session
      # Required, but unused by this method.
      host: none
      schema: slotbook
      threads: "{{ env_var('SLOTBOOK_SPARK_THREADS', '4') | as_number }}"
      # Only what the models rely on. The cluster, the metastore and the warehouse folder come from Spark's own
      # spark-defaults.conf: see docs/spark.md.
      server_side_parameters:
        spark.sql.session.timeZone: UTC
        spark.sql.ansi.enabled: "true"
        # With it, planning one staging model takes minutes.
        spark.sql.constraintPropagation.enabled: "false"
        spark.sql.decimalOperations.allowPrecisionLoss: "false"
        spark.sql.mapKeyDedupPolicy: LAST_WIN
        spark.sql.parquet.inferTimestampNTZ.enabled: "false"
        spark.sql.parquet.outputTimestampType: TIMESTAMP_MICROS
        # A partitioned table of unknown size counts as huge, so each join with an empty one would shuffle all jobs.
        spark.sql.statistics.size.autoUpdate.enabled: "true"
        spark.sql.sources.default: parquet
        spark.sql.sources.partitionOverwriteMode: dynamic
