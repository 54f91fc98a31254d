anchors:
  - &two_days {slotbook_first_day: "2025-06-03", slotbook_last_day: "2025-06-04"}

unit_tests:
  - name: work_has_its_owner_and_a_sample_of_its_own
    model: int_owner_work
    overrides: {vars: {slotbook_owner: red}}
    given:
      - input: ref('int_owner_patterns')
        format: csv
        rows: |
          line,owner,field,pattern,has_wildcard,valid_from,valid_to
          2,red,folder,folder=9,false,1900-01-01,9999-12-31
          3,blue,project,project=a,false,1900-01-01,9999-12-31
          4,red,project,project=b,false,2025-06-04,9999-12-31
      - input: ref('int_placed_jobs')
        format: csv
        rows: |
          job_key,folder_numbers
          1,"[8, 9]"
          2,"[8, 9]"
      - {input: "ref('job_texts')", rows: [{job_key: 1}, {job_key: 3}]}
      - input: ref('int_ledger')
        format: csv
        rows: |
          job_key,billing_date,is_idle,is_last_row,project_id,labels
          1,2025-06-03,false,true,a,[]
          2,2025-06-03,false,false,a,[]
          3,2025-06-03,false,true,a,[]
          4,2025-06-03,false,true,b,[]
          4,2025-06-04,false,true,b,[]
          ,2025-06-03,true,false,,
    expect:
      format: csv
      rows: |
        owner,job_key,billing_date,job_count,sample_job_key
        red,1,2025-06-03,1,1
        red,2,2025-06-03,0,
        red,4,2025-06-04,1,

  - name: every_dimension_is_ranked_by_used_cost
    model: period_breakdown
    overrides: {vars: {<<: *two_days, slotbook_chargeback_by: folder}}
    given:
      - {input: "ref('int_folder_placements')", rows: [{folder_number: 7, display_name: Sales}]}
      - input: ref('int_owner_work')
        format: csv
        rows: |
          billing_date,region,owner,is_idle,pricing_model,project_id,user_email,query_hash,error_reason,cost_nanos,used_nanos,job_count,unpriced_job_count,sample_job_key
          2025-06-02,us,7,false,on_demand,a,ann,h,,100000000000,100000000000,1,0,1
          2025-06-03,us,7,false,capacity,a,ann,h,timeout,4000000000,1000000000,2,0,2
          2025-06-04,us,8,false,on_demand,b,bob,h,,2000000000,2000000000,1,0,3
          2025-06-04,us,8,false,on_demand,b,bob,,,16000000000,16000000000,1,0,4
          2025-06-04,eu,8,false,on_demand,b,,k,,,,3,3,5
          2025-06-04,us,(idle),true,capacity,,,,,64000000000,0,0,0,
    expect:
      format: csv
      rows: |
        dimension,name,owner,folder_name,cost,used_cost,unused_cost,on_demand_cost,used_capacity_cost,job_count,failed_job_count,active_day_count,project_id,user_email,sample_job_key,is_unpriced,cost_rank,peer_count
        total,,,,86,19,67,18,1,7,2,2,,,,false,1,1
        day,2025-06-03,,,4,1,3,0,1,2,2,1,,,,false,2,2
        day,2025-06-04,,,82,18,64,18,0,5,0,1,,,,false,1,2
        region,us,,,86,19,67,18,1,4,2,2,,,,false,1,2
        region,eu,,,,,,0,0,3,0,1,,,,true,2,2
        owner,8,,,18,18,0,18,0,5,0,1,,,,false,1,3
        owner,7,,Sales,4,1,3,0,1,2,2,1,,,,false,2,3
        owner,(idle),,,64,0,64,0,0,0,0,0,,,,false,3,3
        user,bob,,,18,18,0,18,0,2,0,1,,,,false,1,3
        user,ann,,,4,1,3,0,1,2,2,1,,,,false,2,3
        user,(unallocated),,,,,,0,0,3,0,1,,,,true,3,3
        project,b,,,18,18,0,18,0,5,0,1,,,,false,1,2
        project,a,,,4,1,3,0,1,2,2,1,,,,false,2,2
        error_reason,timeout,,,4,1,3,0,1,2,2,1,a,,,false,1,1
        query,,,,16,16,0,16,0,1,0,1,b,bob,,false,1,2
        query,h,,,6,3,3,2,1,3,2,2,b,bob,3,false,2,2
        owner_query,h,7,,4,1,3,0,1,2,2,1,a,ann,2,false,1,1
        owner_query,,8,,16,16,0,16,0,1,0,1,b,bob,,false,1,2
        owner_query,h,8,,2,2,0,2,0,1,0,1,b,bob,3,false,2,2

  - name: a_dataset_is_charged_to_whoever_owned_it_each_day
    model: period_storage_costs
    overrides: {vars: *two_days}
    given:
      - {input: "ref('int_project_periods')", rows: []}
      - {input: "ref('int_dataset_labels')", rows: []}
      - {input: "ref('int_folder_placements')", rows: []}
      - input: ref('int_owner_patterns')
        format: csv
        rows: |
          line,owner,field,pattern,has_wildcard,valid_from,valid_to
          2,red,dataset,dataset=sales,false,2025-06-04,9999-12-31
      - input: ref('storage_costs')
        format: csv
        rows: |
          billing_date,project_id,dataset_id,cost,is_estimated
          2025-06-02,a,sales,100,false
          2025-06-03,a,sales,1,false
          2025-06-04,a,sales,2,true
          2025-06-04,a,sales,4,false
          2025-06-04,a,sales,,true
    expect:
      format: csv
      rows: |
        owner,dataset_id,cost,estimated_cost,has_unpriced_tables,day_count
        (unallocated),sales,1,0,false,1
        red,sales,6,2,true,1

  - name: only_jobs_with_text_have_a_row
    model: job_texts
    given:
      - input: ref('int_jobs')
        rows: [{job_key: 1}, {job_key: 2, query: SELECT 1}, {job_key: 3, query: SEL, is_query_truncated: true}]
    expect:
      rows: [{job_key: 2, is_query_truncated: false}, {job_key: 3, is_query_truncated: true}]
