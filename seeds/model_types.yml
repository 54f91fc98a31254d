seeds:
  - name: model_types
    description: >
      What creating each type of BigQuery ML model costs on demand, from Google's pricing page. One row per type, as the
      API and `CREATE MODEL` spell it. The page lists no price for importing a model or for `TRANSFORM_ONLY`, which are
      taken to cost what a query does, and matrix factorization runs only in a reservation.
    config:
      column_types: {price_multiple: integer}
    columns:
      - {name: model_type, description: "The type, in capitals.", data_tests: [unique, not_null]}
      - name: price_multiple
        description: >
          How many times the on-demand price its billed bytes cost. It is 1 for a model trained outside BigQuery, whose
          training Google has already converted to billed bytes.
        data_tests: [not_null]
