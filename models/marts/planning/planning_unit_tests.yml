unit_tests:
  - name: a_peak_is_the_busiest_second_of_all_jobs_together
    model: hourly_slots
    given:
      - input: ref('slot_demand')
        format: csv
        rows: |
          period_start,reservation_id,slot_ms
          2025-06-01 10:00:00,etl,3000
          2025-06-01 10:00:00,bi,2500
          2025-06-01 10:59:59,etl,4000
          2025-06-01 10:59:59,,1000
          2025-06-01 11:00:00,etl,500
      - input: ref('int_reservation_bills')
        format: csv
        rows: |
          hour_start,is_held,baseline_slot_ms,autoscaled_slot_ms
          2025-06-01 10:00:00,true,10000,2000
          2025-06-01 11:00:00,false,0,500
          2025-06-01 12:00:00,true,10000,0
    expect:
      format: csv
      rows: |
        hour_start,held_slot_ms,reserved_slot_ms,on_demand_slot_ms,reserved_peak_slots,on_demand_peak_slots
        2025-06-01 10:00:00,12000,9500,1000,5.5,1
        2025-06-01 11:00:00,,500,,0.5,
        2025-06-01 12:00:00,10000,,,,

  - name: work_is_measured_both_in_slot_time_and_by_the_byte
    model: daily_workloads
    given:
      - {input: "ref('prices')", rows: [{region: us, sku: on_demand, valid_from: "1900-01-01", valid_to: "9999-12-31", price: 5}]}
      - {input: "ref('int_job_hours')", rows: [{job_key: 2, slot_ms: 20}, {job_key: 2, slot_ms: 40}]}
      - input: ref('int_job_work')
        format: csv
        rows: |
          job_key,region,billing_date,pricing_model,statement_type,is_shared_pool,slot_ms,billed_bytes,chargeable_bytes,is_spark
          1,us,2025-06-01,capacity,CREATE_MATERIALIZED_VIEW,false,1,1099511627776,1099511627776,false
          2,us,2025-06-01,on_demand,,false,,,,false
          3,us,2025-06-01,on_demand,,false,,549755813888,549755813888,false
          4,us,2025-06-01,free,,true,1000,,0,false
          5,us,2025-06-01,capacity,CALL,false,5000,1099511627776,,true
    expect:
      format: csv
      rows: |
        job_count,slot_ms,reserved_slot_ms,on_demand_cost,unpriced_job_count,unpriced_slot_ms,unmeasured_job_count,unmeasured_cost,enterprise_job_count,spark_job_count
        5,61,1,7.5,1,60,1,2.5,1,1

  - name: a_commitment_is_held_while_it_is_active_and_has_not_run_out
    model: held_commitments
    overrides: {vars: {slotbook_as_of: "2025-06-01 00:00:00"}}
    given:
      - input: ref('int_commitment_changes')
        format: csv
        rows: |
          capacity_commitment_id,slot_count,state,action,renewal_plan,commitment_end_time,valid_from,valid_to
          resized,100,ACTIVE,CREATE,ANNUAL,2026-01-15 20:00:00,2025-01-15,2025-02-01
          resized,50,ACTIVE,UPDATE,ANNUAL,2026-01-15 20:00:00,2025-02-01,9999-01-01
          undated,200,ACTIVE,,NONE,,1900-01-01,9999-01-01
          pending,100,PENDING,CREATE,,,2025-01-15,9999-01-01
          deleted,100,ACTIVE,DELETE,,,2025-01-15,9999-01-01
          run_out,100,ACTIVE,CREATE,NONE,2025-01-15 20:00:00,2024-01-15,9999-01-01
    expect:
      format: csv
      rows: |
        capacity_commitment_id,slot_count,term_end_date
        resized,50,2026-01-15
        undated,200,
