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
  - &no_settled_days {input: "ref('int_ledger_days')", rows: []}
  - &no_repeats {input: "ref('int_unhashed_repeats')", rows: []}
  - &no_dbt_labels {input: "ref('int_dbt_model_labels')", rows: []}
  - &model_types
    input: ref('model_types')
    rows: [{model_type: KMEANS, price_multiple: 50}, {model_type: DNN_CLASSIFIER, price_multiple: 1}]

unit_tests:
  - name: on_demand_charges_cancelled_jobs_and_not_failed_cached_or_reserved_ones
    model: int_job_work
    given:
      - *no_repeats
      - *no_dbt_labels
      - *model_types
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
      - *model_types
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

  - name: a_model_costs_by_its_type_and_an_unknown_type_is_an_upper_estimate
    model: int_job_work
    given:
      - *no_repeats
      - *no_dbt_labels
      - *model_types
      - {input: "ref('int_scripts')", rows: []}
      - input: ref('int_jobs')
        format: csv
        rows: |
          job_id,statement_type,model_type,total_bytes_billed
          built_in,CREATE_MODEL,KMEANS,10
          outside,CREATE_MODEL,DNN_CLASSIFIER,10
          new_type,CREATE_MODEL,ORACLE,10
          no_type,CREATE_MODEL,,10
    expect:
      format: csv
      rows: |
        job_id,chargeable_bytes,estimate_reason
        built_in,500,
        outside,10,
        new_type,500,model_type_unknown
        no_type,500,model_type_unknown

  - name: spark_pays_for_enterprise_slots_outside_any_reservation_even_when_it_fails
    model: int_job_work
    given:
      - *no_repeats
      - *no_dbt_labels
      - *model_types
      - {input: "ref('int_scripts')", rows: []}
      - input: ref('int_jobs')
        format: csv
        rows: |
          job_id,is_spark,total_bytes_billed,total_slot_ms,reservation_id,edition,error_result
          plain,true,10,1,,,
          assigned,true,10,1,admin:US.etl,STANDARD,
          failed,true,10,1,,,{reason: internalError}
          unmeasured,true,10,,,,
    expect:
      format: csv
      rows: |
        job_id,pricing_model,reservation_id,edition,chargeable_bytes,unpriced_reason,estimate_reason
        plain,capacity,,ENTERPRISE,,,spark_procedure
        assigned,capacity,,ENTERPRISE,,,spark_procedure
        failed,capacity,,ENTERPRISE,,,spark_procedure
        unmeasured,capacity,,ENTERPRISE,,no_slot_time,spark_procedure

  - name: other_services_count_once_and_by_how_they_are_billed
    model: int_external_usage
    given:
      - input: ref('int_jobs')
        rows:
          - {job_id: script, total_services_sku_slot_ms: 7}
          - job_id: child
            parent_job_id: script
            total_services_sku_slot_ms: 7
            external_service_costs: "[{slot_ms: 7, billing_method: SERVICES_SKU}]"
          - {job_id: total_only, total_services_sku_slot_ms: 20}
          - job_id: both
            external_service_costs: >-
              [{slot_ms: 3, billing_method: SERVICES_SKU}, {slot_ms: 5, bytes_billed: 100}, {bytes_billed: 11}]
          - {job_id: none, total_services_sku_slot_ms: 0, external_service_costs: "[]"}
    expect:
      format: csv
      rows: |
        is_billed_apart,slot_ms,billed_bytes
        true,7,
        true,20,
        true,3,
        false,5,111

  - name: the_billing_day_is_pacific_in_winter_and_summer
    model: int_job_work
    given:
      - *no_repeats
      - *no_dbt_labels
      - *model_types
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
    expect: {rows: [{cost_nanos: 7800000000, committed_nanos: 4800000000, unassigned_slot_ms: 180000000}]}

  - name: the_price_of_lent_slots_moves_to_the_borrower
    model: int_reservation_bills
    given:
      - *no_settled_days
      - *enterprise_prices
      - input: ref('int_reservation_hours')
        format: csv
        rows: |
          reservation_key,baseline_slot_ms,autoscaled_slot_ms,used_slot_ms,lent_slot_ms,borrowed_slot_ms,pool_cost_nanos
          lender,100,0,25,75,0,600
          borrower,0,0,75,0,75,600
    expect: {rows: [{reservation_key: lender, cost_nanos: 150}, {reservation_key: borrower, cost_nanos: 450}]}

  - name: used_slot_time_is_priced_at_the_average_of_whoever_held_it
    model: int_reservation_bills
    given:
      - *no_settled_days
      - *enterprise_prices
      - input: ref('int_reservation_hours')
        format: csv
        rows: |
          admin_project_id,reservation_key,region,edition,billing_date,baseline_slot_ms,standby_slot_ms,autoscaled_slot_ms,used_slot_ms,lent_slot_ms,borrowed_slot_ms,pool_cost_nanos
          a,blended,us,enterprise,2025-06-01,60,0,60,30,0,0,600
          b,lender,us,enterprise,2025-06-01,100,0,0,10,40,0,1000
          b,borrower,us,enterprise,2025-06-01,0,0,6,46,0,40,1000
          c,overrun,us,enterprise,2025-06-01,100,0,0,150,0,0,1000
          d,idle,us,enterprise,2025-06-01,100,0,0,0,0,0,1000
          e,standby,us,enterprise,2025-06-01,0,60,60,90,0,0,0
    # 60 autoscaled milliseconds cost 1,000. The borrower pays 100 for its own, and four fifths of the lender's bill.
    expect:
      format: csv
      rows: |
        reservation_key,cost_nanos,used_nanos
        blended,1600,400
        lender,200,100
        borrower,900,500
        overrun,1000,1000
        idle,1000,0
        standby,1000,750

  - name: each_job_takes_its_share_of_the_used_and_the_unused_and_spark_has_none_unused
    model: int_ledger
    given:
      - *no_settled_days
      - *enterprise_prices
      - input: ref('int_reservation_bills')
        format: csv
        rows: |
          region,reservation_key,hour_start,is_held,recorded_edition,used_slot_ms,is_idle,cost_nanos,used_nanos,is_commitment_assumed
          us,r,2025-06-01 10:00:00,true,enterprise,4,false,8000000000,2000000000,false
          us,r,2025-06-01 11:00:00,true,enterprise,0,true,8000000000,0,true
      - input: ref('int_capacity_use')
        format: csv
        rows: |
          job_key,region,reservation_key,hour_start,is_held,recorded_edition,slot_ms
          1,us,r,2025-06-01 10:00:00,true,enterprise,1
          2,us,r,2025-06-01 10:00:00,true,enterprise,3
      - input: ref('int_work_to_price')
        format: csv
        rows: |
          job_key,region,billing_date,pricing_model,is_spark,slot_ms,chargeable_bytes
          1,us,2025-06-01,capacity,false,1,
          2,us,2025-06-01,capacity,false,3,
          3,us,2025-06-01,on_demand,false,9,1099511627776
          4,us,2025-06-01,capacity,true,360000000,
          5,mars,2025-06-01,capacity,true,360000000,
    expect:
      format: csv
      rows: |
        job_key,cost_nanos,used_nanos,missing_sku,estimate_reason
        1,2000000000,500000000,,
        2,6000000000,1500000000,,
        3,6250000000,6250000000,,
        4,6000000000,6000000000,,
        5,,,enterprise,
        ,8000000000,0,,commitment_start_unknown

  - name: a_bill_is_shared_by_use_to_the_last_billionth_and_an_empty_hour_is_idle
    model: int_ledger
    given:
      - *no_settled_days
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
      - input: ref('int_work_to_price')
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
