seeds:
  - name: sku_rules
    description: >
      Which category is a row of the bill in? One row per rule. Of the rules that match, the one with the lowest
      `priority` wins, and a row that none matches is `other`. Patterns are those of LIKE, in which `%` is any text and
      `_` any one character. They ignore case, and an empty one matches everything.
    config:
      column_types:
        priority: bigint
        service: string
        sku: string
        feature: string
        cost_type: string
        is_commitment: boolean
    columns:
      - name: priority
        description: The order of the rules. Numbers below 100, and the gaps, are free for your own.
        data_tests: [unique, not_null]
      - {name: service, description: "A pattern for the service's name, or for its id where a file has no name."}
      - {name: sku, description: "A pattern for the SKU's description. Ids differ by region, so no rule uses them."}
      - name: feature
        description: >
          A pattern for the value of the label `goog-bq-feature-type`, which marks other services that are billed
          under the SKUs of slots.
      - {name: cost_type, description: A pattern for the row's `cost_type`.}
      - name: category
        description: "`on_demand`, `slots`, `storage` or the name of another charge."
        data_tests: [not_null]
      - {name: edition, description: "The edition whose slots are billed, in upper case."}
      - name: price_sku
        description: The name in `skus` of the price that slotbook has for it.
        data_tests:
          - relationships: {arguments: {to: "ref('skus')", field: sku}}
      - {name: is_commitment, description: Whether it is the fee of a commitment.}
