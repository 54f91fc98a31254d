unit_tests:
  - name: each_dimension_shares_out_the_whole_bill
    model: costs_by_owner
    given:
      - {input: "ref('label_keys')", rows: [{label_key: team}]}
      - {input: "ref('int_folder_placements')", rows: [{folder_number: 2, display_name: Sales}]}
      - input: ref('int_owner_patterns')
        rows:
          - {field: "label:team", pattern: "label:team=%", has_wildcard: true, valid_from: 2025-01-01, valid_to: 2026-01-01}
      - input: ref('int_placed_jobs')
        rows: [{job_key: 1, folder_numbers: "[2, 3]"}, {job_key: 2, folder_numbers: "[]"}]
      - input: ref('int_ledger')
        format: csv
        rows: |
          job_key,is_idle,is_last_row,project_id,user_email,dbt_model,labels,cost_nanos,is_estimated,unpriced_reason,billing_date,reservation_id
          1,false,false,2,ann,model.a,"[{key: env, value: x}, {key: team, value: red}]",1e9,false,,2025-06-01,admin:us.etl
          1,false,true,2,ann,model.a,"[{key: env, value: x}, {key: team, value: red}]",2e9,true,,2025-06-01,admin:US.etl
          2,false,true,2,,,"[{key: team, value: ''}]",4e9,false,,2025-06-01,
          3,false,true,shop,bob,,[],,false,hidden_bytes,2025-06-01,
          ,true,false,,,,,8e9,false,,2025-06-01,admin:US.etl
    # The project named 2 must not take the name of folder 2.
    expect:
      format: csv
      rows: |
        dimension,owner,owner_name,cost,estimated_cost,job_count,unpriced_job_count
        user,ann,,3,2,1,0
        user,bob,,,0,1,1
        user,(unallocated),,4,0,1,0
        user,(idle),,8,0,0,0
        project,2,,7,2,2,0
        project,shop,,,0,1,1
        project,(idle),,8,0,0,0
        dbt_model,model.a,,3,2,1,0
        dbt_model,(unallocated),,4,0,2,1
        dbt_model,(idle),,8,0,0,0
        folder,2,Sales,3,2,1,0
        folder,(unallocated),,4,0,2,1
        folder,(idle),,8,0,0,0
        label:team,red,,3,2,1,0
        label:team,(unallocated),,4,0,2,1
        label:team,(idle),,8,0,0,0
        owner,red,,3,2,1,0
        owner,(unallocated),,4,0,2,1
        owner,(idle),,8,0,0,0
        reservation,admin:US.etl,,3,2,1,0
        reservation,(unallocated),,4,0,2,1
        reservation,(idle),,8,0,0,0

  - name: a_label_key_counts_the_jobs_that_have_it
    model: label_keys
    given:
      - input: ref('int_jobs')
        rows:
          - {labels: "[{key: team, value: red}, {key: env, value: prod}]"}
          - {labels: "[{key: team, value: blue}, {key: NULL, value: lost}]"}
          - {labels: "[]"}
    expect: {rows: [{label_key: team, job_count: 2}, {label_key: env, job_count: 1}]}

  - name: a_script_is_one_run_of_its_dbt_model
    model: dbt_model_costs
    given:
      - input: ref('int_ledger')
        format: csv
        rows: |
          billing_date,dbt_model,job_id,parent_job_id,is_last_row,error_reason,cost_nanos,used_nanos
          2025-06-01,model.a,script,,true,,1e9,1e9
          2025-06-01,model.a,first,script,true,,2e9,1e9
          2025-06-01,model.a,second,script,true,invalidQuery,0,0
          2025-06-01,model.a,alone,,true,,4e9,1e9
          2025-06-01,model.a,overnight,,false,stopped,8e9,2e9
          2025-06-02,model.a,overnight,,true,stopped,16e9,16e9
          2025-06-01,,other,,true,,32e9,32e9
    expect:
      format: csv
      rows: |
        billing_date,dbt_model,cost,job_count,run_count,failed_job_count,used_cost,unused_cost
        2025-06-01,model.a,15,4,2,1,5,10
        2025-06-02,model.a,16,1,1,1,16,0

  - name: a_bi_tool_is_split_by_report
    model: bi_tool_costs
    given:
      - input: ref('int_ledger')
        format: csv
        rows: |
          bi_tool,labels,is_last_row,cost_nanos,billed_bytes,used_nanos
          looker_studio,"[{key: looker_studio_report_id, value: r1}]",true,1e9,10,1e9
          looker_studio,"[{key: a, value: z}, {key: looker_studio_report_id, value: r1}]",true,2e9,20,1e9
          looker_studio,"[{key: looker_studio_report_id, value: r2}]",true,4e9,40,4e9
          connected_sheets,[],true,8e9,80,1e9
          ,"[{key: looker_studio_report_id, value: r1}]",true,16e9,160,16e9
    expect:
      format: csv
      rows: |
        bi_tool,report_id,cost,job_count,billed_bytes,used_cost,unused_cost
        looker_studio,r1,3,2,30,2,1
        looker_studio,r2,4,1,40,4,0
        connected_sheets,,8,1,80,1,7
