anchors:
  # Not Google's table, so that the tests show that the seed decides.
  - &features
    input: ref('edition_features')
    format: csv
    rows: |
      feature,standard,enterprise,enterprise_plus,on_demand
      bigquery_ml,false,false,true,false
      high_cpu,true,true,true,false
      continuous_queries,false,true,false,false
      index_management,false,true,false,false
      background_jobs,false,true,false,true
      failover,false,false,true,false
      omni,false,true,false,true

unit_tests:
  - name: a_job_can_run_where_the_seed_says_and_where_it_has_succeeded
    model: job_needs
    given:
      - *features
      - {input: "ref('int_reservation_changes')", rows: []}
      - input: ref('int_job_signs')
        format: sql
        rows: |
          select job_key, feature, 'a sign' as evidence, has_run_there, edition
          from (values
            (1, 'bigquery_ml', false, 'standard'), (2, 'bigquery_ml', true, 'standard'),
            (3, 'bigquery_ml', true, 'unknown_edition'), (4, 'high_cpu', true, 'unknown_edition'),
            (5, 'high_cpu', true, 'unknown_edition'), (6, 'bigquery_ml', true, 'unknown_edition'),
            (7, 'high_cpu', true, 'enterprise'), (8, 'high_cpu', true, 'enterprise')
          ) as signs (job_key, feature, has_run_there, edition)
      - input: ref('int_job_streams')
        format: csv
        rows: |
          job_key,job_id,assignment_type,pricing_model,is_script,is_shared_pool,is_spark
          1,cached,QUERY,capacity,false,false,false
          2,ran_in_standard,QUERY,capacity,false,false,false
          3,ran_on_demand,QUERY,on_demand,false,false,false
          4,heavy_on_demand,QUERY,on_demand,false,false,false
          5,heavy_script,QUERY,on_demand,true,false,false
          6,free,PIPELINE,free,false,true,false
          7,trained_elsewhere,ML_EXTERNAL,capacity,false,false,false
          8,spark,QUERY,capacity,false,false,true
    expect:
      rows:
        - {job_id: cached, editions: "['enterprise_plus']"}
        - {job_id: ran_in_standard, editions: "['standard', 'enterprise_plus']"}
        - {job_id: ran_on_demand, editions: "['enterprise_plus', 'on_demand']"}
        - {job_id: heavy_script, editions: "['standard', 'enterprise', 'enterprise_plus']"}

  - name: a_jobs_type_region_and_reservation_of_today_are_needs_too
    model: job_needs
    given:
      - *features
      - input: ref('int_reservation_changes')
        format: csv
        rows: |
          region,project_id,reservation_name,secondary_location,valid_from,valid_to
          us,admin,safe,EU,2020-01-01,9999-01-01
          us,admin,once,EU,2020-01-01,2021-01-01
          us,admin,once,,2021-01-01,9999-01-01
      - input: ref('int_job_signs')
        format: sql
        rows: |
          select 1 as job_key, 'continuous_queries' as feature, 'a sign' as evidence, true as has_run_there,
            'standard' as edition
      - input: ref('int_job_streams')
        format: csv
        rows: |
          job_key,job_id,region,assignment_type,reservation_id,is_shared_pool,is_spark
          1,stream,us,CONTINUOUS,admin:US.etl,false,false
          2,search_index_1,us,BACKGROUND,admin:US.etl,false,false
          3,search_index_2,us,BACKGROUND,,false,false
          4,cdc_background_1,us,BACKGROUND,admin:US.etl,false,false
          5,mirrored,us,QUERY,admin:us.safe,false,false
          6,failed_over,eu,QUERY,admin:EU.safe,false,false
          7,no_longer,us,QUERY,admin:US.once,false,false
          8,abroad,aws-us-east-1,QUERY,,false,false
    expect:
      format: csv
      rows: |
        job_id,feature,evidence
        stream,continuous_queries,a sign
        search_index_1,index_management,its job type is BACKGROUND
        cdc_background_1,background_jobs,its job type is BACKGROUND
        mirrored,failover,its reservation has the secondary location EU
        failed_over,failover,its reservation has the secondary location EU
        abroad,omni,it ran in aws-us-east-1
