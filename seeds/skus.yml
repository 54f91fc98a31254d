seeds:
  - name: skus
    description: >
      What can have a price? One row per SKU. `prices.csv` and the var `slotbook_price_overrides` accept only these.
    config:
      column_types: {is_on_sale: boolean}
    columns:
      - name: sku
        description: >
          `on_demand`, an edition such as `enterprise`, an edition and plan such as `enterprise_annual`, or a kind of
          storage such as `active_logical_storage`.
        data_tests: [unique, not_null]
      - name: edition
        description: In lower case. `unknown_edition` for slots whose records name none, and NULL for all but slots.
      - {name: commitment_plan, description: The plan of a commitment. NULL for what is paid as it goes.}
      - {name: unit, description: "What a price is for: a `TiB`, a `slot-hour` or a `GiB-month`."}
      - {name: is_on_sale, description: Whether it can be bought today. The others price old or incomplete records.}
