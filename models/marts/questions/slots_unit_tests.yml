unit_tests:
  - name: slots_are_priced_by_the_day_and_compared_by_the_month
    model: pricing_comparison
    given:
      - input: ref('prices')
        format: csv
        rows: |
          region,sku,valid_from,valid_to,price
          us,enterprise,1900-01-01,2025-06-15,0.06
          us,enterprise,2025-06-15,9999-12-31,0.04
          us,standard,1900-01-01,9999-12-31,0.01
      - input: ref('int_ledger')
        format: csv
        rows: |
          region,billing_date,is_idle,is_shared_pool,is_last_row,cost_nanos,on_demand_nanos,slot_ms,used_nanos
          us,2025-06-14,false,false,true,3e9,10e9,360000000,2e9
          us,2025-06-15,false,false,true,1e9,,360000000,1e9
          us,2025-06-15,false,false,true,10e9,10e9,,10e9
          us,2025-06-15,false,false,true,0,0,,0
          us,2025-06-15,false,true,true,0,0,360000000,0
          us,2025-06-15,true,false,false,50e9,,,0
          us,2025-07-01,false,false,true,2e9,0,180000000,0.5e9
    # June has 100 slot-hours at 0.06 and 100 at 0.04. One job lacks its bytes, and one that scanned lacks slot time.
    expect:
      format: csv
      rows: |
        billing_month,cost,on_demand_cost,used_slots_cost,job_count,uncompared_job_count,break_even_utilization,used_cost,unused_cost
        2025-06-01,14,20,10,4,2,0.5,13,1
        2025-07-01,2,0,2,1,0,,0.5,1.5

  - name: lent_slots_count_as_used_and_waste_is_judged_by_the_hour
    model: reservation_utilization
    given:
      - input: ref('int_reservation_bills')
        format: csv
        rows: |
          reservation_id,edition,is_held,is_idle,baseline_slot_ms,autoscaled_slot_ms,used_slot_ms,borrowed_slot_ms,lent_slot_ms,unexplained_slot_ms,autoscaled_nanos,cost_nanos,used_nanos,is_commitment_assumed
          etl,enterprise,true,false,100,100,150,0,10,0,5000000000,9000000000,7000000000,false
          etl,enterprise,true,false,100,0,130,30,0,0,0,6000000000,6000000000,false
          etl,enterprise,true,true,80,20,0,0,0,0,1000000000,4000000000,0,false
          guessed,unknown_edition,false,false,0,50,50,0,0,0,,,,false
          overrun,standard,true,false,0,50,100,0,0,50,1000000000,1000000000,1000000000,false
          assumed,enterprise,true,true,100,0,0,0,0,0,0,2000000000,0,true
    # etl's own slots did 160 + 100 + 0 of 400. Its autoscaler wasted 40 of 100 at 5, and 20 of 20 at 1.
    expect:
      format: csv
      rows: |
        reservation_id,edition,used_slot_ms,unused_autoscaled_slot_ms,utilization,cost,idle_cost,unused_autoscaled_cost,is_estimated,used_cost,unused_cost
        etl,ENTERPRISE,280,60,0.65,19,4,3,false,13,6
        guessed,,50,0,1,,,,true,,
        overrun,STANDARD,100,0,2,1,0,0,true,1,0
        assumed,ENTERPRISE,0,0,0,2,2,0,true,0,2

  - name: on_demand_work_counts_only_on_days_when_its_region_paid_for_slots
    model: on_demand_projects
    given:
      - input: ref('int_ledger')
        format: csv
        rows: |
          region,billing_date,project_id,pricing_model,is_last_row,cost_nanos,used_nanos,is_spark
          us,2025-06-01,mixed,on_demand,true,1e9,1e9,false
          us,2025-06-02,mixed,on_demand,true,2e9,2e9,false
          us,2025-06-02,,capacity,false,100e9,0,false
          us,2025-06-03,mixed,on_demand,true,4e9,4e9,false
          us,2025-06-03,mixed,capacity,true,200e9,50e9,false
          us,2025-06-03,,capacity,false,400e9,0,false
          us,2025-06-03,plain,on_demand,true,8e9,8e9,false
          us,2025-06-03,plain,free,true,0,0,false
          eu,2025-06-03,abroad,on_demand,true,16e9,16e9,false
          eu,2025-06-03,abroad,capacity,true,32e9,32e9,true
    expect:
      format: csv
      rows: |
        project_id,first_billing_date,last_billing_date,cost,job_count,region_idle_cost,has_capacity_jobs,used_cost,region_unused_cost
        mixed,2025-06-02,2025-06-03,6,2,500,true,6,650
        plain,2025-06-03,2025-06-03,8,1,400,false,8,550

  - name: a_job_queued_if_it_was_pending_for_a_second
    model: queued_jobs
    given:
      - input: ref('int_jobs')
        format: csv
        rows: |
          job_id,state,creation_time,start_time,last_observed_time
          a_second,DONE,2025-06-01 10:00:00,2025-06-01 10:00:01,2025-06-01 10:09:00
          less,DONE,2025-06-01 10:00:00.5,2025-06-01 10:00:01.499,2025-06-01 10:09:00
          still_pending,PENDING,2025-06-01 10:00:00,,2025-06-01 10:00:07.25
          start_not_loaded,DONE,2025-06-01 10:00:00,,2025-06-01 10:09:00
    expect: {rows: [{job_id: a_second, queued_ms: 1000}, {job_id: still_pending, queued_ms: 7250}]}

  - name: holders_used_the_same_slots_while_the_job_waited
    model: slot_holders
    given:
      - input: ref('queued_jobs')
        format: csv
        rows: |
          region,project_id,job_id,reservation_id,creation_time,queued_until
          us,p,reserved,admin:US.etl,2025-06-01 10:00:00.5,2025-06-01 10:00:02.5
          us,p,on_demand,,2025-06-01 10:00:00,2025-06-01 10:00:01
      - input: ref('pool_seconds')
        format: csv
        rows: |
          region,pool,project_id,user_email,job_id,period_start,slot_ms
          us,admin:us.etl,q,ann,steady,2025-06-01 09:59:59,999
          us,admin:us.etl,q,ann,steady,2025-06-01 10:00:00,200
          us,admin:us.etl,q,ann,steady,2025-06-01 10:00:01,200
          us,admin:us.etl,q,ann,steady,2025-06-01 10:00:02,999
          us,admin:us.etl,q,ann,burst,2025-06-01 10:00:01,350
          us,admin:us.etl,q,bob,script,2025-06-01 10:00:01,250
          us,p,p,cy,neighbour,2025-06-01 10:00:00,10
          us,q,q,cy,other_project,2025-06-01 10:00:00,999
          eu,p,p,cy,other_region,2025-06-01 10:00:00,999
    expect:
      format: csv
      rows: |
        job_id,holder_user_email,holder_job_id,holder_slot_ms,holder_share
        reserved,ann,burst,750,0.75
        reserved,bob,script,250,0.25
        on_demand,cy,neighbour,10,1
