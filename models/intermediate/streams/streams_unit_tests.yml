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

  - name: a_workload_rule_is_written_as_an_owners_is
    model: int_workload_patterns
    overrides:
      vars:
        slotbook_workloads:
          - {workload: etl, field: user, pattern: "O'Neil_\\*"}
          - {workload: Shop, field: folder, pattern: Sales}
          - {workload: shop, field: folder, pattern: 7}
          - {workload: etl, field: reservation, pattern: "admin:US.old"}
          - {workload: fin, field: "label:Team", pattern: Fin}
    given:
      - {input: "ref('int_folder_placements')", rows: [{folder_number: 8, display_name: Sales}]}
    expect:
      format: csv
      rows: |
        rule_number,workload,workload_field,pattern,has_wildcard
        1,etl,user,user=o'neil!_\%,true
        2,shop,folder,folder=sales,false
        2,shop,folder,folder=8,false
        3,shop,folder,folder=7,false
        4,etl,reservation,reservation_path=admin:us.old,false
        5,fin,label:Team,label:team=fin,false

  - name: the_first_rule_that_matches_names_the_workload
    model: int_job_workloads
    overrides: {vars: {slotbook_workloads: '[{"workload": "top", "field": "folder", "pattern": "9"}]'}}
    given:
      - input: ref('int_workload_patterns')
        format: csv
        rows: |
          rule_number,workload,workload_field,field,pattern,has_wildcard
          1,bots,user,user,user=bot@%,true
          2,red,label:team,label:team,label:team=red,false
          3,top,folder,folder,folder=9,false
          4,etl,reservation,reservation,reservation=etl,false
          5,fin,project,project,project=fin-%,true
      - {input: "ref('int_placed_jobs')", rows: [{job_key: 3, folder_numbers: "[8, 9]"}]}
      - input: ref('int_job_work')
        rows:
          - {job_key: 1, project_id: fin-1, user_email: Bot@example.com, labels: "[{key: team, value: red}]"}
          - {job_key: 2, project_id: fin-1, labels: "[{key: run, value: a}, {key: team, value: RED}]"}
          - {job_key: 3, project_id: fin-1}
          - {job_key: 4, project_id: fin-1, reservation_id: "admin:US.etl"}
          - {job_key: 5, project_id: fin-1}
          - {job_key: 6, project_id: fin-1}
          - {job_key: 7, project_id: shop, labels: "[{key: colour, value: red}]"}
    expect:
      format: csv
      rows: |
        job_key,workload,workload_field
        1,bots,user
        2,red,label:team
        3,top,folder
        4,etl,reservation
        5,fin,project
        6,fin,project

  - name: a_job_needs_the_assignment_for_its_type
    model: int_job_streams
    given:
      - {input: "ref('int_jobs')", rows: []}
      - {input: "ref('int_imported_job_seconds')", rows: []}
      - {input: "ref('int_job_workloads')", rows: []}
      - input: ref('int_job_work')
        format: csv
        rows: |
          job_id,job_type,statement_type,model_type,is_continuous
          unknown,,,,
          export,QUERY,EXPORT_DATA,,false
          stream,QUERY,EXPORT_DATA,,true
          load,LOAD,,,false
          trees,QUERY,CREATE_MODEL,BOOSTED_TREE_CLASSIFIER,false
          kmeans,QUERY,CREATE_MODEL,KMEANS,false
          a_search_index_1,,,,false
          fill_search_index,QUERY,INSERT,,false
          worker_cdc_background_merge,QUERY,,,false
          airflow_cdc_background,QUERY,MERGE,,false
    expect:
      format: csv
      rows: |
        job_id,assignment_type
        unknown,QUERY
        export,QUERY
        stream,CONTINUOUS
        load,PIPELINE
        trees,ML_EXTERNAL
        kmeans,QUERY
        a_search_index_1,BACKGROUND
        fill_search_index,QUERY
        worker_cdc_background_merge,BACKGROUND
        airflow_cdc_background,QUERY

  - name: only_a_rule_on_users_parts_their_jobs
    model: int_job_streams
    overrides: {vars: {slotbook_workloads: [{workload: bots, field: user, pattern: "bot@*"}]}}
    given:
      - {input: "ref('int_jobs')", rows: []}
      - {input: "ref('int_imported_job_seconds')", rows: []}
      - input: ref('int_job_workloads')
        rows: [{job_key: 1, workload: bots, workload_field: user}, {job_key: 2, workload: fin, workload_field: project}]
      - input: ref('int_job_work')
        format: csv
        rows: |
          job_key,user_email,reservation_id
          1,bot@example.com,admin:us.etl
          2,ann@example.com,admin:US.etl
          3,ann@example.com,
    expect:
      format: csv
      rows: |
        job_key,reservation_id,workload,principal
        1,admin:US.etl,bots,bot@example.com
        2,admin:US.etl,fin,
        3,,,

  - name: an_unfinished_job_has_a_shape_as_far_as_it_was_observed
    model: int_job_streams
    given:
      - input: ref('int_jobs')
        format: sql
        rows: |
          select 1 as job_key, 'DONE' as state, [{elapsed_ms: 5, total_slot_ms: 70}] as timeline
          union all select 2, 'RUNNING', [{elapsed_ms: 5, total_slot_ms: 70}, {elapsed_ms: null, total_slot_ms: 90}]
          union all select 3, 'RUNNING', []
          union all select 4, 'RUNNING', []
          union all select 5, 'PENDING', null
      - input: ref('int_imported_job_seconds')
        format: csv
        rows: |
          job_key,period_slot_ms,is_imported
          3,10,true
          3,20,true
          3,900,false
      - {input: "ref('int_job_workloads')", rows: []}
      - {input: "ref('int_job_work')", rows: [{job_key: 1}, {job_key: 2}, {job_key: 3}, {job_key: 4}, {job_key: 5}]}
    expect:
      format: csv
      rows: |
        job_key,observed_slot_ms,is_shapeless
        1,,false
        2,70,false
        3,30,false
        4,0,true
        5,0,true

  - name: a_continuous_query_is_known_even_without_its_flag
    model: int_job_work
    given:
      - {input: "ref('int_scripts')", rows: []}
      - {input: "ref('int_unhashed_repeats')", rows: []}
      - {input: "ref('int_dbt_model_labels')", rows: []}
      - {input: "ref('model_types')", rows: []}
      - input: ref('int_jobs')
        rows:
          - {job_id: flagged, continuous: true}
          - {job_id: watermark, continuous_query_info: "{output_watermark: 2025-06-01}"}
          - {job_id: pub_sub, feature_traces: "[EXPORT DATA to Pub/Sub]"}
          - {job_id: days, statement_type: INSERT, start_time: "2025-06-01", last_observed_time: "2025-06-03"}
          - {job_id: hours, statement_type: INSERT, start_time: "2025-06-01", last_observed_time: "2025-06-01 06:00"}
          - {job_id: training, statement_type: CREATE_MODEL, start_time: "2025-06-01", last_observed_time: "2025-06-03"}
    expect:
      format: csv
      rows: |
        job_id,is_continuous
        flagged,true
        watermark,true
        pub_sub,true
        days,true
        hours,false
        training,false
