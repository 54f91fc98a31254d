anchors:
  - &charges
    input: ref('int_ledger')
    format: csv
    rows: |
      job_key,job_id,is_idle,is_last_row,cost_nanos,used_nanos,is_estimated,unpriced_reason
      1,two_days,false,false,1e9,1e9,false,
      1,two_days,false,true,2e9,0.5e9,true,
      2,hidden,false,true,,,false,hidden_bytes
      ,,true,false,4e9,0,false,

unit_tests:
  - name: a_day_counts_idle_estimated_and_unpriced_work
    model: daily_costs
    given: [*charges]
    expect:
      rows:
        - {cost: 7, used_cost: 1.5, unused_cost: 5.5, idle_cost: 4, estimated_cost: 2, job_count: 2, unpriced_job_count: 1}

  - name: idle_slots_are_no_job
    model: job_costs
    given: [{<<: *charges, input: "ref('int_charges')"}]
    expect: {rows: [{job_id: two_days}, {job_id: two_days}, {job_id: hidden}]}

  - name: the_earliest_price_reaches_back_and_a_contract_rate_outlasts_list_prices
    model: prices
    given:
      - {input: "ref('skus')", rows: [{sku: on_demand, unit: TiB}]}
      - {input: "ref('storage_prices')", rows: []}
      - input: ref('list_prices')
        format: csv
        rows: |
          region,sku,valid_from,price
          us,on_demand,2020-01-01,5
          us,on_demand,2023-07-05,6.25
          us,on_demand,2026-01-01,7
      - input: ref('int_price_overrides')
        format: csv
        rows: |
          region,sku,valid_from,price,precedence
          us,on_demand,2025-01-01,4,1
          us,on_demand,2025-01-01,3,2
    expect:
      format: csv
      rows: |
        valid_from,valid_to,price,is_override
        1900-01-01,2023-07-05,5,false
        2023-07-05,2025-01-01,6.25,false
        2025-01-01,9999-12-31,4,true

  - name: a_price_is_missing_for_what_is_on_sale_in_a_region_with_jobs
    model: missing_prices
    given:
      - {input: "ref('int_project_regions')", rows: [{region: eu, project_id: a}, {region: eu, project_id: b}]}
      - {input: "ref('prices')", rows: [{region: eu, sku: on_demand}, {region: us, sku: standard}]}
      - input: ref('skus')
        format: csv
        rows: |
          sku,unit,is_on_sale
          on_demand,TiB,true
          standard,slot-hour,true
          enterprise_flex,slot-hour,false
          active_logical_storage,GiB-month,true
    expect:
      rows:
        - message: >-
            There is no standard price for eu. Add the line eu,standard,PRICE under the header region,sku,price in the
            file prices.csv of the store, with PRICE per slot-hour.
