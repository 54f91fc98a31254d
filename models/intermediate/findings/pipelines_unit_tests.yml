unit_tests:
  - name: a_table_is_a_dead_end_unless_something_downstream_is_used
    model: int_finding_dead_end
    given:
      - input: ref('int_written_tables')
        format: csv
        rows: |
          table_name,project_id,dataset_id,table_id,region,write_count,first_write_time,is_temporary,is_dropped
          a,p,d,a,us,2,2025-06-01,false,false
          b,p,d,b,us,2,2025-06-01,false,false
          c,p,d,c,us,2,2025-06-01,false,false
          e,p,d,e,us,2,2025-06-01,false,false
      - input: ref('int_table_events')
        format: csv
        rows: |
          job_key,table_name,project_id,dataset_id,table_id,action,target_name
          1,a,p,d,a,rebuild,
          2,a,p,d,a,read,b
          2,b,p,d,b,write,
          2,b,p,d,b,read,b
          3,c,p,d,c,rebuild,
          4,c,p,d,c,read,e
          4,e,p,d,e,rebuild,
          5,e,p,d,e,read,
      - &no_unlisted_reads {input: "ref('int_unlisted_reads')", rows: []}
      - &coverage {input: "ref('int_reader_coverage')", rows: [{region: us, day_count: 1, caveat: Caveat.}]}
      - &work
        input: ref('int_job_work')
        format: csv
        rows: |
          job_key,pricing_model,billed_bytes
          1,on_demand,1000000000000
          2,on_demand,1024000000000
          3,capacity,1024000000000
          4,on_demand,2000000000000
    expect:
      rows:
        - job_key: 1
          kind: exact
          evidence: Over all history it was written 2 times, and read only to write b, which is a dead end too. Caveat.
        - job_key: 2
          kind: exact
          evidence: Over all history it was written 2 times, and no job read it, other than to write it. Caveat.

  - name: a_build_is_unread_if_the_next_comes_before_any_read
    model: int_unread_builds
    given:
      - &rebuilt_table
        input: ref('int_written_tables')
        rows: [{table_name: t, region: us, rebuild_count: 4, is_temporary: false, is_dropped: false}]
      - &rebuilds
        input: ref('int_table_events')
        format: csv
        rows: |
          job_key,region,table_name,action,creation_time,end_time
          1,us,t,rebuild,2025-06-01 10:00:00,2025-06-01 10:05:00
          2,us,t,rebuild,2025-06-01 11:00:00,2025-06-01 11:05:00
          9,us,t,read,2025-06-01 11:30:00,2025-06-01 11:31:00
          3,us,t,rebuild,2025-06-01 12:00:00,2025-06-01 12:05:00
          4,us,t,rebuild,2025-06-01 13:00:00,2025-06-01 13:05:00
      - *no_unlisted_reads
      - *coverage
      - {input: "ref('int_project_regions')", rows: []}
    expect:
      rows:
        - &unread {job_key: 1, usual_life_ms: 3600000, read_count: 1, doubt: null}
        - {<<: *unread, job_key: 3}

  - name: an_unread_build_is_exact_unless_it_is_in_doubt
    model: int_finding_rebuilt_unread
    given:
      - *work
      - input: ref('int_unread_builds')
        rows:
          - &build {job_key: 1, table_name: t, rebuild_count: 4, usual_life_ms: 3600000, caveat: Caveat.}
          - {<<: *build, job_key: 3, doubt: reader_not_loaded}
    expect:
      rows:
        - kind: exact
          evidence: >-
            Over all history it was rebuilt 4 times, usually 60 minutes apart, and 2 builds were replaced with no read on
            record. No job read it. Caveat.
        - kind: ceiling
          evidence: >-
            Over all history it was rebuilt 4 times, usually 60 minutes apart, and 2 builds were replaced with no read on
            record. No job read it. But a project that reads it has no jobs loaded for the time of these builds. Caveat.

  - name: a_steady_rebuild_saves_all_but_its_growth_or_on_slots_its_scans
    model: int_finding_could_be_incremental
    given:
      - *rebuilt_table
      - *rebuilds
      - *work
      - input: ref('int_table_scans')
        format: csv
        rows: |
          job_key,pricing_model,statement_type,target_table,slot_share
          3,capacity,CREATE_TABLE_AS_SELECT,t,0.25
          3,capacity,CREATE_TABLE_AS_SELECT,t,0.5
    expect:
      format: csv
      rows: |
        job_key,subject,kind,share
        2,t,ceiling,0.9765625
        3,t,ceiling,0.75
