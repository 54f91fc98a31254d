unit_tests:
  - name: a_job_reads_what_it_lists_and_changes_its_destination_only_if_it_succeeds
    model: int_table_events
    given:
      - input: ref('int_jobs')
        rows:
          - &build
            job_key: 1
            statement_type: CREATE_TABLE_AS_SELECT
            total_bytes_billed: 1
            referenced_tables: "[{project_id: p, dataset_id: d, table_id: a$1}]"
            source_tables: "[]"
            destination_table: "{project_id: p, dataset_id: d, table_id: b}"
          - {<<: *build, job_key: 2, error_result: "{reason: stopped}"}
          - {<<: *build, job_key: 3, statement_type: MERGE, referenced_tables: "[]"}
          - <<: *build
            job_key: 4
            statement_type: SELECT
            destination_table: "{project_id: p, dataset_id: _0a, table_id: anon}"
    expect:
      format: csv
      rows: |
        job_key,table_name,action,target_name
        1,p.d.a,read,p.d.b
        1,p.d.b,rebuild,
        2,p.d.a,read,p.d.b
        3,p.d.b,write,
        4,p.d.a,read,

  - name: a_table_is_dropped_only_if_no_write_follows
    model: int_written_tables
    given:
      - input: ref('int_table_events')
        format: csv
        rows: |
          table_name,dataset_id,table_id,action,statement_type,end_time
          a,d,a,write,CREATE_TABLE,2025-06-01
          a,d,a,drop,DROP_TABLE,2025-06-02
          a,d,a,rebuild,CREATE_TABLE_AS_SELECT,2025-06-03
          a,d,a,write,,2025-06-04
          b,d,b__dbt_tmp,rebuild,CREATE_TABLE_AS_SELECT,2025-06-01
          b,d,b__dbt_tmp,drop,DROP_TABLE,2025-06-02
          c,d,c,drop,DROP_TABLE,2025-06-02
    expect:
      format: csv
      rows: |
        table_name,write_count,rebuild_count,is_temporary,is_dropped
        a,2,1,false,false
        b,1,1,true,true
