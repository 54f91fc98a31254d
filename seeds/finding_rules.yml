seeds:
  - name: finding_rules
    description: Which rules look for savings? One row for each.
    config:
      column_types: {precedence: integer}
    columns:
      - {name: finding, description: "The rule's name. Its model is `int_finding_` and that name.", data_tests: [unique]}
      - {name: precedence, description: "Of two rules that would save the same on a job, the lower takes it."}
      - {name: title, description: "What to do, as a heading."}
      - {name: needed_columns, description: "The columns of JOBS without which it cannot run, with spaces between. `query_identity` is any of those that tell runs of one query."}
