models:
  - name: stg_exports__files
    description: One row per loaded file, with what its rows cannot tell themselves.
    columns:
      - {name: batch, description: The load that brought it.}
      - {name: file, description: "The file's number in that batch."}
      - {name: default_region, description: The `--region` of its load.}
      - {name: default_project, description: The `--project` of its load.}
      - name: has_reservation_column
        description: False if its export had no `reservation_id` column, so NULL tells nothing.
      - {name: has_statement_type_column, description: False if its export had no `statement_type` column.}
      - {name: lists_billed_bytes, description: Whether the file names `total_bytes_billed` anywhere.}
      - {name: lists_referenced_tables, description: Whether the file names `referenced_tables` anywhere.}
