anchors:
  - &batch {name: batch, description: The load that brought it.}
  - &file {name: file, description: "The file's number in that batch."}

models:
  - name: int_loaded_files
    description: Internal. One row per loaded file.
    columns:
      - *batch
      - *file
      - {name: path, description: The file as it was named to `load`.}
      - {name: format, description: The format that it was found to have.}
      - {name: columns, description: The columns of an export.}
      - {name: leaves_nulls_out, description: "Whether its format omits NULL keys, as JSON Lines do."}
      - {name: default_region, description: The `--region` of its load.}
      - {name: default_project, description: The `--project` of its load.}
      - {name: valid_from, description: The `--valid-from` of its load.}
      - {name: loaded_at, description: "When it was loaded, in UTC."}
      - {name: is_demo, description: Whether it belongs to the synthetic demo.}
      - {name: record_count, description: How many records it brought.}
      - {name: skipped_count, description: "How many log entries were not about jobs, and bill rows not for BigQuery."}

  - name: int_export_columns
    description: Internal. One row per job export and column of the JOBS views.
    columns:
      - *batch
      - *file
      - {name: column_name, description: "The view's column."}
      - {name: is_listed, description: Whether the export has it.}
      - {name: is_assumed_null, description: Whether it is absent from a format that omits NULL keys.}

  - name: int_waiting_pieces
    description: Internal. One row per split audit entry of which some pieces are not loaded.
    columns:
      - {name: split_uid, description: The id that its pieces share.}
      - {name: piece_count, description: How many pieces it has.}
      - {name: loaded_piece_count, description: How many are here.}
