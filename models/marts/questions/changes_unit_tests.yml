unit_tests:
  - name: a_period_is_set_beside_the_one_before_unless_records_are_missing
    model: cost_movers
    given:
      # From Sunday 1 June to Monday 2 June, in Pacific time.
      - input: ref('int_project_regions')
        rows: [{first_creation_time: "2025-06-01 18:00:00", last_creation_time: "2025-06-03 06:00:00"}]
      - input: ref('period_gaps')
        format: csv
        rows: |
          period,last_date,gap,detail
          day,2025-06-02,held_slots,No timeline.
          run,2025-06-02,jobs,Not a day of the calendar.
      - input: ref('int_ledger')
        format: csv
        rows: |
          billing_date,is_idle,is_last_row,pricing_model,project_id,user_email,query_hash,cost_nanos
          2025-06-01,false,true,on_demand,p,ann,stopped,3e9
          2025-06-02,false,true,on_demand,p,ann,new,10e9
          2025-06-02,false,true,on_demand,p,ann,new,20e9
    expect:
      format: csv
      rows: |
        period,period_start,dimension,name,cost,previous_cost,cost_change,job_count,previous_job_count,is_partial
        day,2025-06-02,project,p,30,3,27,2,1,false
        day,2025-06-02,user,ann,30,3,27,2,1,false
        day,2025-06-02,query,new,30,0,30,2,0,false
        day,2025-06-02,query,stopped,0,3,-3,0,1,false
        day,2025-06-02,dbt_model,(unallocated),30,3,27,2,1,false
        day,2025-06-02,reservation,(on demand),30,3,27,2,1,false
        week,2025-06-02,project,p,30,3,27,2,1,true
        week,2025-06-02,user,ann,30,3,27,2,1,true
        week,2025-06-02,query,new,30,0,30,2,0,true
        week,2025-06-02,query,stopped,0,3,-3,0,1,true
        week,2025-06-02,dbt_model,(unallocated),30,3,27,2,1,true
        week,2025-06-02,reservation,(on demand),30,3,27,2,1,true

  - name: a_gap_in_held_slots_spoils_the_comparison_of_slots
    model: cost_movers
    given:
      - input: ref('int_project_regions')
        rows: [{first_creation_time: "2025-06-03 18:00:00", last_creation_time: "2025-06-04 18:00:00"}]
      - {input: "ref('period_gaps')", rows: [{period: day, last_date: "2025-06-04", gap: held_slots, detail: No timeline.}]}
      - input: ref('int_ledger')
        format: csv
        rows: |
          billing_date,is_idle,is_spark,pricing_model,cost_nanos
          2025-06-03,true,false,capacity,5e9
          2025-06-04,false,true,capacity,2e9
    expect:
      format: csv
      rows: |
        period,dimension,name,cost_change,partial_reason
        day,project,(idle),-5,No timeline.
        day,user,(idle),-5,No timeline.
        day,query,(idle),-5,No timeline.
        day,dbt_model,(idle),-5,No timeline.
        day,reservation,(idle),-5,No timeline.
        day,project,(unallocated),2,
        day,user,(unallocated),2,
        day,query,(unallocated),2,
        day,dbt_model,(unallocated),2,
        day,reservation,(spark),2,

  - name: work_that_is_left_alone_with_unused_slots_has_not_moved
    model: cost_movers
    given:
      - input: ref('int_project_regions')
        rows: [{first_creation_time: "2025-06-03 18:00:00", last_creation_time: "2025-06-04 18:00:00"}]
      - {input: "ref('period_gaps')", rows: []}
      # The slots cost 100 a day. The probe shares them with a large job, and then has them to itself.
      - input: ref('int_ledger')
        format: csv
        rows: |
          billing_date,is_idle,pricing_model,reservation_id,user_email,cost_nanos,used_nanos
          2025-06-03,false,capacity,r,probe,2e9,1e9
          2025-06-03,false,capacity,r,etl,98e9,49e9
          2025-06-04,false,capacity,r,probe,100e9,1e9
    expect:
      format: csv
      rows: |
        dimension,name,cost_change,used_cost,previous_used_cost,used_cost_change,unused_cost,previous_unused_cost,unused_cost_change
        user,probe,98,1,1,0,99,1,98
        user,etl,-98,0,49,-49,0,49,-49
        project,(unallocated),0,1,50,-49,99,50,49
        query,(unallocated),0,1,50,-49,99,50,49
        dbt_model,(unallocated),0,1,50,-49,99,50,49
        reservation,r,0,1,50,-49,99,50,49

  - name: an_input_is_missing_if_no_job_has_it_and_no_export_listed_it
    model: missing_inputs
    given:
      - input: ref('table_inputs')
        format: csv
        rows: |
          table_name,column_name
          a,user_email
          a,labels
          a,start_time
          b,start_time
          b,error_result
          b,slot_capacity
          b,folder_numbers
      - input: ref('int_jobs')
        rows: [{source: export, user_email: ann}, {source: rest, is_redacted: true}]
      - input: ref('int_export_columns')
        format: sql
        rows: select * from (values ('labels', true), ('start_time', false)) as columns_seen (column_name, is_listed)
      - {input: "ref('finding_rules')", rows: [{needed_columns: job_stages dml_statistics}, {needed_columns: null}]}
      - {input: "ref('int_held_periods')", rows: []}
      - {input: "ref('int_project_placements')", rows: [{project_id: p}]}
    expect:
      format: csv
      rows: |
        table_name,column_name
        a,start_time
        b,start_time
        b,error_result
        b,slot_capacity
        findings,job_stages

  - name: a_whole_rest_record_without_an_error_is_an_answer
    model: missing_inputs
    given:
      - {input: "ref('table_inputs')", rows: [{column_name: error_result}, {column_name: query_info}]}
      - {input: "ref('int_jobs')", rows: [{source: rest, is_redacted: false}]}
      - {input: "ref('int_export_columns')", format: sql, rows: "select 'labels' as column_name, true as is_listed"}
      - {input: "ref('finding_rules')", rows: []}
      - {input: "ref('int_held_periods')", rows: []}
      - {input: "ref('int_project_placements')", rows: []}
    expect: {rows: [{column_name: query_info}]}
