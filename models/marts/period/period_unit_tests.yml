anchors:
  - &two_days {vars: {slotbook_first_day: "2025-06-03", slotbook_last_day: "2025-06-04"}}

unit_tests:
  - name: the_period_includes_both_ends_and_unpriced_work_is_never_zero
    model: period_costs
    overrides: *two_days
    given:
      - input: ref('daily_costs')
        format: csv
        rows: |
          billing_date,region,pricing_model,cost,idle_cost,estimated_cost,job_count,unpriced_job_count,used_cost,unused_cost
          2025-06-02,us,on_demand,100,0,0,1,0,100,0
          2025-06-03,us,on_demand,1,0,1,3,1,1,0
          2025-06-03,us,capacity,10,4,2,5,0,2,8
          2025-06-04,us,capacity,20,20,0,0,0,0,20
          2025-06-04,eu,free,0,0,0,1,0,0,0
          2025-06-04,eu,on_demand,,0,0,2,2,,
          2025-06-04,asia,free,0,0,0,0,0,0,0
          2025-06-05,us,on_demand,200,0,0,1,0,200,0
      # The period ends at 07:00 UTC on 5 June. The last row is a later snapshot of an older commitment.
      - input: ref('int_commitment_changes')
        format: csv
        rows: |
          region,capacity_commitment_id,change_timestamp,action,state,valid_from
          us,1,2025-06-05 06:59:59,CREATE,ACTIVE,2025-06-05 06:59:59
          us,1,2025-06-05 07:00:00,DELETE,ACTIVE,2025-06-05 07:00:00
          eu,2,2025-06-01 00:00:00,CREATE,ACTIVE,2025-06-01
          eu,2,2025-06-02 00:00:00,DELETE,ACTIVE,2025-06-02
          eu,3,2025-06-01 00:00:00,CREATE,PENDING,2025-06-01
          asia,4,2025-06-30 00:00:00,,ACTIVE,2025-01-01
    expect:
      format: csv
      rows: |
        dimension,region,billing_date,cost,on_demand_cost,capacity_cost,idle_cost,busy_cost,estimated_cost,estimated_capacity_cost,job_count,unpriced_job_count,active_day_count,has_slots,is_unpriced,has_commitments,used_cost,used_capacity_cost,unused_cost
        total,,,31,1,30,24,6,3,2,11,3,2,true,false,,3,2,28
        region,us,,31,1,30,24,6,3,2,8,1,1,true,false,true,3,2,28
        region,eu,,0,0,0,0,0,0,0,3,2,1,false,true,false,0,0,0
        region,asia,,0,0,0,0,0,0,0,0,0,0,false,false,true,0,0,0
        day,,2025-06-03,11,1,10,4,6,3,2,8,1,1,true,false,,3,2,8
        day,,2025-06-04,20,0,20,20,0,0,0,3,2,1,true,false,,0,0,20

  - name: drivers_are_queries_failures_and_tools_of_the_period
    model: period_cost_drivers
    overrides: *two_days
    given:
      - input: ref('int_charges')
        format: csv
        rows: |
          billing_date,is_idle,is_last_row,pricing_model,project_id,user_email,query_hash,dbt_model,bi_tool,error_reason,cost,slot_ms,used_cost,unused_cost
          2025-06-02,false,true,on_demand,a,ann,h,,looker,timeout,100,100,100,0
          2025-06-03,false,true,capacity,a,ann,h,model.m,looker,,4,1,1,3
          2025-06-04,false,true,on_demand,b,bob,h,,looker,,2,2,2,0
          2025-06-04,false,true,free,b,cy,h,,looker,timeout,0,4,0,0
          2025-06-04,false,true,free,b,di,h,,,timeout,0,8,0,0
          2025-06-04,false,true,capacity,c,ann,,,,timeout,8,16,3,5
          2025-06-04,false,true,on_demand,c,bob,,,,,16,32,16,0
          2025-06-04,true,false,capacity,,,,,,,64,,0,64
    # Ann's run of h cost more than Bob's only through unused slots.
    expect:
      format: csv
      rows: |
        dimension,name,cost,job_count,slot_ms,project_id,user_email,user_count,dbt_model,used_cost,unused_cost
        query,h,6,2,3,b,bob,2,model.m,3,3
        query,,8,1,16,c,ann,1,,3,5
        query,,16,1,32,c,bob,1,,16,0
        error_reason,timeout,8,3,28,b,,,,3,5
        bi_tool,looker,6,2,3,,,,,3,3

  - name: a_period_is_compared_with_as_many_days_before_it
    model: period_cost_changes
    overrides: *two_days
    given:
      - &newest_job {input: "ref('int_project_regions')", rows: [{last_creation_time: "2025-06-10 06:00:00"}]}
      - &work
        input: ref('int_owner_work')
        format: csv
        rows: |
          billing_date,is_idle,job_count,pricing_model,project_id,query_hash,cost,used_cost,sample_job_key
          2025-05-31,false,1,on_demand,a,h,100,100,
          2025-06-01,false,1,on_demand,a,h,1,1,9
          2025-06-02,true,0,capacity,,,2,0,
          2025-06-03,false,1,on_demand,a,h,4,4,
          2025-06-04,false,1,capacity,a,h,8,3,7
          2025-06-05,false,1,on_demand,a,h,200,200,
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
