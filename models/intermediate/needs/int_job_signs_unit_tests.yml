anchors:
  - &cpu_limit {input: "ref('quotas')", rows: [{quota: on_demand_cpu_seconds_per_mib, most: 200}, {quota: other, most: 1}]}

unit_tests:
  - name: cpu_is_high_only_past_the_quota_and_on_ten_mib_at_the_least
    model: int_job_signs
    given:
      - *cpu_limit
      - input: ref('int_jobs')
        format: csv
        rows: |
          job_key,state,total_slot_ms,total_bytes_billed
          1,DONE,4000000,20971520
          2,DONE,4000001,20971520
          3,DONE,2000000,0
          4,DONE,3000000,0
          5,DONE,9000000,
          6,RUNNING,9000000,0
    expect:
      format: csv
      rows: |
        job_key,feature,evidence
        2,high_cpu,201 slot-seconds per MiB billed
        4,high_cpu,300 slot-seconds per MiB billed

  - name: a_failed_job_counts_if_it_did_work_and_only_a_real_run_proves_an_edition
    model: int_job_signs
    given:
      - *cpu_limit
      - input: ref('int_jobs')
        rows:
          - {job_key: 1, state: DONE, statement_type: CREATE_MODEL, edition: STANDARD}
          - {job_key: 2, state: DONE, statement_type: CREATE_MODEL, cache_hit: true}
          - job_key: 3
            state: DONE
            statement_type: CREATE_MODEL
            total_slot_ms: 9000000
            total_bytes_billed: 0
            error_result: &failure "{'reason': 'stopped', 'location': null, 'debug_info': null, 'message': null}"
          - {job_key: 4, state: DONE, statement_type: CREATE_MODEL, error_result: *failure}
    expect:
      format: csv
      rows: |
        job_key,feature,has_run_there,edition
        1,bigquery_ml,true,standard
        2,bigquery_ml,false,unknown_edition
        3,bigquery_ml,false,unknown_edition

  - name: only_real_use_of_an_accelerator_and_bigquerys_own_refreshes_count
    model: int_job_signs
    given:
      - *cpu_limit
      - input: ref('int_jobs')
        rows:
          - {job_key: 1, bi_engine_statistics: "{'bi_engine_mode': 'PARTIAL'}"}
          - {job_key: 2, bi_engine_statistics: "{'bi_engine_mode': 'DISABLED', 'acceleration_mode': 'BI_ENGINE_DISABLED'}"}
          - {job_key: 3, search_statistics: "{'index_usage_mode': 'UNUSED'}"}
          - {job_key: 4, vector_search_statistics: "{'index_usage_mode': 'PARTIALLY_USED'}"}
          - {job_key: 5, job_id: materialized_view_refresh_a1}
          - {job_key: 6, job_id: airflow_materialized_view_refresh_check, statement_type: SELECT}
          - {job_key: 7, statement_type: DROP_MATERIALIZED_VIEW}
    expect:
      format: csv
      rows: |
        job_key,feature
        1,bi_engine
        4,vector_indexes
        5,materialized_views

  - name: a_statement_with_no_text_takes_its_scripts_and_hidden_bytes_must_stay_hidden
    model: int_job_signs
    given:
      - *cpu_limit
      - input: ref('int_jobs')
        rows:
          - {job_key: 1, region: us, project_id: p, job_id: s, statement_type: SCRIPT, feature_traces: "['ML.PREDICT']"}
          - {job_key: 2, region: us, project_id: p, parent_job_id: s}
          - {job_key: 3, region: us, project_id: p, parent_job_id: s, query_text_hash: own}
          - {job_key: 4, region: us, project_id: other, parent_job_id: s}
          - {job_key: 5, state: DONE, total_slot_ms: 1, feature_traces: "['hidden bytes']"}
          - {job_key: 6, state: DONE, total_slot_ms: 1, feature_traces: "['hidden bytes']", total_bytes_billed: 0}
    expect:
      format: csv
      rows: |
        job_key,feature
        1,bigquery_ml
        2,bigquery_ml
        5,row_security
