seeds:
  - name: list_prices
    description: >
      Google's list prices in US dollars, as far as a source could be found for them. One row per region, sku and date.
      Read `prices`, which adds your overrides.
    config:
      column_types: {valid_from: date, price: "decimal(38, 9)"}
    columns:
      - {name: region, description: "The region, in lower case.", data_tests: [not_null]}
      - name: sku
        description: What is bought, as in `skus`.
        data_tests: [not_null, relationships: {arguments: {to: "ref('skus')", field: sku}}]
      - name: valid_from
        description: >-
          The day that the price took effect, if known. Otherwise a day on which it held: the date of the source, or the
          day it was read. The earliest price also covers the time before it.
        data_tests: [not_null]
      - {name: price, description: Dollars per TiB on demand and per slot-hour otherwise., data_tests: [not_null]}
      - {name: source, description: Where the figure comes from., data_tests: [not_null]}
