seeds:
  - name: table_inputs
    description: >
      Which inputs does each table need? One row per table and column of the records without which its answer is
      incomplete. `missing_inputs` lists those that were never loaded.
    columns:
      - {name: table_name, description: The table in the `slotbook` schema., data_tests: [not_null]}
      - {name: column_name, description: "The input, as Google's views name it.", data_tests: [not_null]}
