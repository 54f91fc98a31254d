macros:
  - name: table_named
    description: A table's project, dataset and id as a struct, from its resource name.
  - name: logged_table_name
    description: The resource name of a table that the legacy log format gives as an object.
  - name: log_entries
    description: >
      The archive's audit entries of one kind, in one shape whichever container they came in: a LogEntry, a row of a
      BigQuery sink, or a row of Log Analytics. Payloads are left as JSON text.
  - name: logged_events
    description: The `jobChange` and `jobInsertion` of a BigQueryAuditMetadata payload, as a struct of texts.
  - name: logged_job_texts
    description: The SQL for each single-valued field of a struct called `job`, from `logged_events`, by column name.
  - name: logged_job_lists
    description: The same for each list of table names, as JSON text.
  - name: error_reason
    description: >
      An estimate of `error_result.reason` from a log's RPC code and message. It is never NULL, because monitoring SQL
      finds failed jobs by their reason.
