seeds:
  - name: storage_prices
    description: >
      Google's list prices for storage in US dollars, as far as a source could be found for them. One row per region,
      sku and date. Read `prices`, which adds your overrides.
    config:
      column_types: {valid_from: date, price: "decimal(38, 9)"}
    columns:
      - {name: region, description: "The region, in lower case.", data_tests: [not_null]}
      - name: sku
        description: Active or long-term storage, on logical or physical billing, as in `skus`.
        data_tests: [not_null, relationships: {arguments: {to: "ref('skus')", field: sku}}]
      - {name: valid_from, description: The day on which the source read the price., data_tests: [not_null]}
      - {name: price, description: Dollars per GiB kept for a calendar month., data_tests: [not_null]}
      - {name: source, description: Where the figure comes from., data_tests: [not_null]}
