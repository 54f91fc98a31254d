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

  - name: a_workload_totals_its_priced_unpriced_and_unmeasured_jobs
    model: daily_workloads
    given:
      - input: ref('int_job_measures')
        format: csv
        rows: |
          pricing_model,statement_type,paid_slot_ms,on_demand_nanos,is_unmeasured,is_spark
          capacity,CREATE_MATERIALIZED_VIEW,1,5000000000,false,false
          on_demand,,60,,false,false
          on_demand,,,2500000000,true,false
          free,,0,0,false,false
          capacity,CALL,0,0,false,true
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
