seeds:
  - name: reconciliation_causes
    description: Which line of `slotbook reconcile` does each cause of a difference belong to? One row per cause.
    config:
      column_types: {line_number: integer, is_always_shown: boolean, is_open: boolean}
    columns:
      - {name: line_number, description: "The line's place, from the estimate to the invoice."}
      - {name: line, description: The line.}
      - {name: is_always_shown, description: Whether the line is printed when it has no items.}
      - {name: is_open, description: Whether the line means that records are missing or in conflict.}
      - {name: cause, description: "The cause, as in `reconciliation_items`.", data_tests: [unique]}
      - {name: wording, description: "What the line's detail calls it."}
