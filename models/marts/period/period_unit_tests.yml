anchors:
  - &two_days {vars: {slotbook_first_day: "2025-06-03", slotbook_last_day: "2025-06-04"}}

unit_tests:
  - name: a_period_is_compared_with_as_many_days_before_it
    model: period_cost_changes
    overrides: *two_days
    given:
      - &newest_job {input: "ref('int_project_regions')", rows: [{last_creation_time: "2025-06-10 06:00:00"}]}
      - &work
        input: ref('int_owner_work')
        format: csv
        rows: |
          billing_date,is_idle,job_count,pricing_model,project_id,query_hash,cost_nanos,used_nanos,sample_job_key
          2025-05-31,false,1,on_demand,a,h,100000000000,100000000000,
          2025-06-01,false,1,on_demand,a,h,1000000000,1000000000,9
          2025-06-02,true,0,capacity,,,2000000000,0,
          2025-06-03,false,1,on_demand,a,h,4000000000,4000000000,
          2025-06-04,false,1,capacity,a,h,8000000000,3000000000,7
          2025-06-05,false,1,on_demand,a,h,200000000000,200000000000,
    expect:
      format: csv
      rows: |
        dimension,name,project_id,first_billing_date,job_count,cost,previous_cost,cost_change,used_cost,previous_used_cost,used_cost_change,unused_cost,previous_unused_cost,unused_cost_change,sample_job_key
        total,,,2025-06-01,2,12,3,9,7,1,6,5,2,3,
        project,a,,2025-06-01,2,12,1,11,7,1,6,5,0,5,
        project,(idle),,2025-06-02,0,0,2,-2,0,0,0,0,2,-2,
        on_demand_query,h,a,2025-06-01,1,4,1,3,4,1,3,0,0,0,
        query,h,a,2025-06-01,2,12,1,11,7,1,6,5,0,5,7

  - name: changes_are_those_of_the_last_seven_days_by_default
    model: period_cost_changes
    overrides: {vars: {slotbook_first_day: null, slotbook_last_day: null}}
    given: [*newest_job, *work]
    expect:
      format: csv
      rows: |
        first_day,last_day,name,cost,previous_cost
        2025-06-03,2025-06-09,,212,103
        2025-06-03,2025-06-09,a,212,101
        2025-06-03,2025-06-09,(idle),0,2
        2025-06-03,2025-06-09,h,204,101
        2025-06-03,2025-06-09,h,212,101

  - name: utilization_is_weighted_by_slots_held_and_leaves_estimated_days_out
    model: period_utilization
    overrides: *two_days
    given:
      - input: ref('reservation_utilization')
        format: csv
        rows: |
          billing_date,reservation_id,is_estimated,baseline_slot_ms,autoscaled_slot_ms,used_slot_ms,borrowed_slot_ms,lent_slot_ms,cost,idle_cost,used_cost,unused_cost
          2025-06-02,etl,false,999,0,0,0,0,100,100,0,100
          2025-06-03,etl,false,100,0,130,30,0,1,0,1,0
          2025-06-04,etl,false,200,100,50,0,50,2,1,0.5,1.5
          2025-06-03,bi,false,100,0,25,0,0,4,0,1,3
          2025-06-04,bi,true,0,900,900,0,0,8,0,8,0
          2025-06-04,guessed,true,0,10,10,0,0,,,,
    expect:
      format: csv
      rows: |
        reservation_id,cost,idle_cost,used_slot_ms,held_slot_ms,utilization,used_cost,unused_cost
        etl,3,1,180,400,0.5,1.5,1.5
        bi,12,0,925,100,0.25,9,3
        guessed,,0,10,,,,
