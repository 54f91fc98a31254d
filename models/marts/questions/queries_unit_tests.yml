unit_tests:
  - name: a_query_repeats_if_two_jobs_of_one_region_ran_it
    model: repeated_queries
    given:
      - input: ref('int_ledger')
        format: csv
        rows: |
          region,query_hash,project_id,job_id,user_email,billing_date,is_last_row,cost_nanos,used_nanos
          us,often,p,b,ann,2025-06-01,true,1e9,1e9
          us,often,p,a,ann,2025-06-02,true,2e9,1e9
          us,often,q,a,bob,2025-06-04,true,4e9,1e9
          eu,often,p,c,ann,2025-06-09,true,8e9,8e9
          us,overnight,p,d,ann,2025-06-01,false,16e9,16e9
          us,overnight,p,d,ann,2025-06-02,true,32e9,32e9
          us,,p,e,ann,2025-06-01,true,64e9,64e9
          us,,p,f,ann,2025-06-01,true,128e9,128e9
      - input: ref('int_job_work')
        format: csv
        rows: |
          region,query_hash,query_opening
          us,often,SELECT 2
          us,often,SELECT 1
          us,often,
          eu,often,SELECT 0
    expect:
      format: csv
      rows: |
        region,query_hash,cost,job_count,user_count,first_billing_date,last_billing_date,sample_job,sample_query,used_cost,unused_cost
        us,often,7,3,2,2025-06-01,2025-06-04,p.a,SELECT 1,3,4

  - name: a_hash_shows_its_newest_known_text
    model: query_texts
    given:
      - input: ref('int_job_work')
        format: csv
        rows: |
          query_hash,creation_time,query_opening
          a,2025-06-01 10:00:00,SELECT 9
          a,2025-06-02 10:00:00,SELECT 1
          a,2025-06-03 10:00:00,
          textless,2025-06-01 10:00:00,
          ,2025-06-01 10:00:00,SELECT cut
    expect: {rows: [{query_hash: a, latest_query: SELECT 1}]}

  - name: failures_are_summed_by_reason_and_name_the_heaviest_job
    model: failures
    given:
      - input: ref('int_ledger')
        format: csv
        rows: |
          job_id,error_reason,is_last_row,slot_ms,cost_nanos,is_estimated,used_nanos
          heavy,timeout,true,900,1e9,false,0.9e9
          light,timeout,true,100,2e9,false,0.1e9
          unmeasured,timeout,true,,0,false,0
          cancelled,stopped,true,,4e9,true,4e9
          fine,,true,5000,8e9,false,5e9
    expect:
      format: csv
      rows: |
        error_reason,cost,estimated_cost,job_count,slot_ms,heaviest_job_id,used_cost,unused_cost
        timeout,3,0,3,1000,heavy,1,2
        stopped,4,4,1,,cancelled,4,0

  - name: tables_share_a_scan_evenly_and_only_a_job_that_succeeded_wrote
    model: table_usage
    given:
      - input: ref('int_charges')
        rows:
          # It reads a, twice by partition, b and a hidden table, which sorts first: shares of 33, 34 and 33.
          - is_idle: false
            is_last_row: true
            creation_time: "2025-06-01 10:00:00"
            statement_type: MERGE
            cost_nanos: 100000000000
            used_nanos: 6000000000
            billed_bytes: 100
            referenced_tables: >-
              [{project_id: p, dataset_id: d, table_id: a$1}, {project_id: p, dataset_id: d, table_id: a$2},
              {project_id: p, dataset_id: d, table_id: b}, {project_id: p, dataset_id: _hidden, table_id: c}]
            source_tables: "[]"
            destination_table: &b "{project_id: p, dataset_id: d, table_id: b}"
          - &copy
            is_idle: false
            is_last_row: true
            creation_time: "2025-06-02 10:00:00"
            cost_nanos: 0
            used_nanos: 0
            referenced_tables: "[]"
            source_tables: "[{project_id: p, dataset_id: d, table_id: a}]"
            destination_table: "{project_id: p, dataset_id: d, table_id: copied}"
          - {<<: *copy, source_tables: "[]", destination_table: *b, error_reason: timeout, cost_nanos: 7, used_nanos: 5}
          - {<<: *copy, source_tables: "[]", destination_table: *b, statement_type: ALTER_TABLE}
          - {<<: *copy, source_tables: "[]", destination_table: *b, statement_type: DROP_TABLE}
    expect:
      format: csv
      rows: |
        table_name,read_count,self_read_count,write_count,read_cost,read_billed_bytes,write_cost,last_read_time,last_write_time,last_drop_time,read_used_cost,write_used_cost
        p.d.a,2,0,0,33.333333334,34,,2025-06-02 10:00:00,,,2,
        p.d.b,1,1,1,33.333333333,33,100,2025-06-01 10:00:00,2025-06-01 10:00:00,2025-06-02 10:00:00,2,6
        p.d.copied,0,0,1,,,0,,2025-06-02 10:00:00,,,0

  - name: a_table_is_unread_unless_another_job_read_it_or_it_was_dropped
    model: unread_tables
    given:
      - {input: "ref('missing_inputs')", rows: [{column_name: labels}]}
      - &copies
        input: ref('int_jobs')
        format: csv
        rows: |
          job_type,source_tables,referenced_tables,error_result
          COPY,[],[],
          EXTRACT,[],[],
          COPY,[],[],{reason: notFound}
          COPY,[{table_id: t}],[],
          LOAD,[],[],
      - &usage
        input: ref('table_usage')
        format: csv
        rows: |
          region,project_id,dataset_id,table_id,read_count,self_read_count,write_count,write_cost,last_write_time,last_drop_time,write_used_cost
          us,p,d,unread,0,0,2,5,2025-06-02,,4
          us,p,d,merged,3,3,3,6,2025-06-02,,6
          us,p,d,made_again,0,0,1,7,2025-06-02,2025-06-01,1
          us,p,d,dropped,0,0,1,1,2025-06-02,2025-06-03,1
          us,p,d,read,4,3,3,1,2025-06-02,,1
          us,p,d,copied_abroad,0,0,1,1,2025-06-02,,1
          eu,p,d,copied_abroad,1,0,0,,,,
          us,p,d,events_2025,0,0,1,1,2025-06-02,,1
          us,p,d,events_*,1,0,0,,,,
          us,p,other,events_2025,0,0,1,8,2025-06-02,,2
    expect:
      format: csv
      rows: |
        dataset_id,table_id,write_count,write_cost,untraced_job_count,write_used_cost
        d,unread,2,5,2,4
        d,merged,3,6,2,6
        d,made_again,1,7,2,1
        other,events_2025,1,8,2,2

  - name: no_table_is_called_unread_if_reads_were_never_loaded
    model: unread_tables
    given: [*copies, *usage, {input: "ref('missing_inputs')", rows: [{column_name: referenced_tables}]}]
    expect: {rows: []}
