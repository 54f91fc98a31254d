anchors:
  - &enterprise_prices
    input: ref('prices')
    format: csv
    rows: |
      region,sku,valid_from,valid_to,price
      us,on_demand,1900-01-01,9999-12-31,6.25
      us,enterprise,1900-01-01,9999-12-31,0.06
      us,enterprise_annual,1900-01-01,9999-12-31,0.048
  - &no_editions {input: "ref('int_reservation_editions')", rows: []}
  - &no_repeats {input: "ref('int_unhashed_repeats')", rows: []}
  - &no_dbt_labels {input: "ref('int_dbt_model_labels')", rows: []}

unit_tests:
  - name: on_demand_charges_cancelled_jobs_and_not_failed_cached_or_reserved_ones
    model: int_job_work
    given:
      - *no_repeats
      - *no_dbt_labels
      - {input: "ref('int_scripts')", rows: []}
      - input: ref('int_jobs')
        format: csv
        rows: |
          job_id,job_type,total_bytes_billed,total_slot_ms,cache_hit,error_result,reservation_id,has_statement_type_column
          plain,QUERY,10,1,false,,,true
          cancelled,QUERY,10,1,false,{reason: stopped},,true
          failed,QUERY,10,1,false,{reason: timeout},,true
          cached,QUERY,10,1,true,,,true
          load,LOAD,,1,,,default-pipeline,true
          reserved,QUERY,10,1,false,,admin:US.etl,true
          hidden,QUERY,,1,false,,,true
          bare,QUERY,10,1,false,,,false
    expect:
      format: csv
      rows: |
        job_id,pricing_model,chargeable_bytes,unpriced_reason,estimate_reason
        plain,on_demand,10,,
        cancelled,on_demand,10,,cancelled
        failed,free,0,,
        cached,free,0,,
        load,free,0,,
        reserved,capacity,10,,
        hidden,on_demand,,hidden_bytes,
        bare,,,no_statement_type_column,

  - name: a_script_keeps_what_its_loaded_children_leave
    model: int_job_work
    given:
      - *no_repeats
      - *no_dbt_labels
      - input: ref('int_scripts')
        format: csv
        rows: |
          job_key,has_children,children_billed_bytes,children_slot_ms
          1,true,30,3
          2,true,10,1
          3,false,0,0
      - input: ref('int_jobs')
        format: csv
        rows: |
          job_key,job_id,statement_type,total_bytes_billed,total_slot_ms
          1,all_loaded,SCRIPT,30,3
          2,some_loaded,,30,3
          3,none_loaded,SCRIPT,30,3
    expect:
      format: csv
      rows: |
        job_id,billed_bytes,slot_ms,estimate_reason
        some_loaded,20,2,children_not_loaded
        none_loaded,30,3,children_not_loaded

  - name: the_billing_day_is_pacific_in_winter_and_summer
    model: int_job_work
    given:
      - *no_repeats
      - *no_dbt_labels
      - {input: "ref('int_scripts')", rows: []}
      - input: ref('int_jobs')
        rows: [{last_observed_time: "2025-02-01 07:59:59"}, {last_observed_time: "2025-07-01 07:00:00"}]
    expect: {rows: [{billing_date: "2025-01-31"}, {billing_date: "2025-07-01"}]}

  - name: a_commitment_covers_baselines_of_the_same_moment_only
    model: int_pool_hours
    given:
      - *enterprise_prices
      - *no_editions
      - {input: "ref('skus')", rows: [{sku: enterprise_annual, edition: enterprise, commitment_plan: annual}]}
      - input: ref('int_held_periods')
        format: csv
        rows: |
          region,recorded_edition,hour_start,period_start,period_end,baseline_slots,committed_slots,commitment_plan
          us,enterprise,2025-06-01 10:00:00,2025-06-01 10:00:00,2025-06-01 11:00:00,0,100,annual
          us,enterprise,2025-06-01 10:00:00,2025-06-01 10:30:00,2025-06-01 11:00:00,200,0,
    # 100 committed slots for the hour at 0.048, and 100 more for half of it at 0.06.
    expect: {rows: [{cost_nanos: 7800000000, unassigned_slot_ms: 180000000}]}

  - name: the_price_of_lent_slots_moves_to_the_borrower
    model: int_reservation_bills
    given:
      - *enterprise_prices
      - input: ref('int_reservation_hours')
        format: csv
        rows: |
          reservation_key,baseline_slot_ms,autoscaled_slot_ms,used_slot_ms,lent_slot_ms,borrowed_slot_ms,pool_cost_nanos
          lender,100,0,25,75,0,600
          borrower,0,0,75,0,75,600
    expect: {rows: [{reservation_key: lender, cost_nanos: 150}, {reservation_key: borrower, cost_nanos: 450}]}

  - name: a_bill_is_shared_by_use_to_the_last_billionth_and_an_empty_hour_is_idle
    model: int_charges
    given:
      - *enterprise_prices
      - input: ref('int_reservation_bills')
        format: csv
        rows: |
          region,reservation_key,hour_start,is_held,recorded_edition,used_slot_ms,is_idle,cost_nanos
          us,r,2025-06-01 10:00:00,true,enterprise,3,false,100
          us,r,2025-06-01 11:00:00,true,enterprise,0,true,70
      - input: ref('int_capacity_use')
        format: csv
        rows: |
          job_key,region,reservation_key,hour_start,is_held,recorded_edition,slot_ms
          1,us,r,2025-06-01 10:00:00,true,enterprise,1
          2,us,r,2025-06-01 10:00:00,true,enterprise,2
      - input: ref('int_job_work')
        format: csv
        rows: |
          job_key,region,billing_date,pricing_model,chargeable_bytes
          1,us,2025-06-01,capacity,1099511627776
          2,us,2025-06-01,capacity,
          3,us,2025-06-01,on_demand,1099511627776
          4,mars,2025-06-01,on_demand,1099511627776
          5,mars,2025-06-01,on_demand,0
          6,us,2025-06-01,on_demand,88
    # 88 bytes cost just over half a billionth.
    expect:
      format: csv
      rows: |
        job_key,is_idle,cost_nanos,unpriced_reason
        1,false,33,
        2,false,67,
        3,false,6250000000,
        4,false,,no_price
        5,false,,no_price
        6,false,1,
        ,true,70,
