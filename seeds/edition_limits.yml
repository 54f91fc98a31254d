seeds:
  - name: edition_limits
    description: >
      What each edition allows, as `simulate` and `recommend` enforce it. One row per edition, and one for on-demand
      pricing. From Google's pages "Understand slots", "Understand BigQuery editions" and "Quotas and limits".
    config:
      column_types: {step_slots: integer, hold_seconds: integer, max_slots: integer}
    columns:
      - name: edition
        description: The edition, spelled as its sku in `prices`.
        data_tests: [unique, not_null]
      - name: step_slots
        description: Baselines, maxima, commitments and the autoscaler all move in steps of this many slots.
      - name: hold_seconds
        description: How long the autoscaler keeps a new peak, unless fluid scaling is on.
      - name: max_slots
        description: >
          The most slots of one reservation, or of one project on demand. NULL where only the customer's quota limits
          them.
      - name: has_baseline
        description: Whether a reservation may hold slots all the time.
      - name: has_commitments
        description: Whether its baseline may be bought for one or three years at a discount.
      - name: has_enterprise_features
        description: Whether it can train models and create materialized views. The advice goes by `edition_features`.
