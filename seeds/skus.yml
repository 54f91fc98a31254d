seeds:
  - name: skus
    description: >
      What can have a price? One row per SKU. `prices.csv` and the var `slotbook_price_overrides` accept only these.
    config:
      column_types: {is_on_sale: boolean}
    columns:
      - name: sku
        description: "`on_demand`, an edition such as `enterprise`, or an edition and plan such as `enterprise_annual`."
        data_tests: [unique, not_null]
      - name: edition
        description: In lower case. `unknown_edition` for slots whose records name none, and NULL on demand.
      - {name: commitment_plan, description: The plan of a commitment. NULL for what is paid as it goes.}
      - {name: unit, description: "What a price is for: a `TiB` or a `slot-hour`."}
      - {name: is_on_sale, description: Whether it can be bought today. The others price old or incomplete records.}
