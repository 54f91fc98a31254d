unit_tests:
  - name: work_is_measured_both_in_slot_time_and_by_the_byte
    model: int_job_measures
    given:
      - input: ref('prices')
        format: csv
        rows: |
          region,sku,valid_from,valid_to,price
          us,on_demand,1900-01-01,9999-12-31,5
          us,enterprise,1900-01-01,9999-12-31,0.06
      - {input: "ref('int_job_hours')", rows: [{job_key: 2, slot_ms: 20}, {job_key: 2, slot_ms: 40}]}
      - input: ref('int_job_streams')
        format: csv
        rows: |
          job_key,region,billing_date,is_shared_pool,slot_ms,billed_bytes,chargeable_bytes,is_spark
          1,us,2025-06-01,false,1,1099511627776,1099511627776,false
          2,us,2025-06-01,false,,,,false
          3,us,2025-06-01,false,,549755813888,549755813888,false
          4,us,2025-06-01,true,1000,,0,false
          5,us,2025-06-01,false,7200000,1099511627776,,true
          6,mars,2025-06-01,false,1,1,1,false
    expect:
      format: csv
      rows: |
        job_key,paid_slot_ms,on_demand_nanos,spark_nanos,has_price,is_unmeasured
        1,1,5000000000,,true,false
        2,60,,,true,false
        3,,2500000000,,true,true
        4,0,0,,true,false
        5,0,0,120000000,true,false
        6,1,,,false,false
