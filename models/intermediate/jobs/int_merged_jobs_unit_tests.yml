anchors:
  - &merging
    model: int_merged_jobs
  - &no_timeline_rows {input: "ref('int_timeline_rows')", rows: []}
  - &one_job
    input: ref('int_jobs_seen_again')
    rows:
      - &differing {job_key: 1, batch: 1, is_repeat: false, first_time: "2025-06-01", last_time: "2025-06-02"}
  - &two_jobs
    input: ref('int_jobs_seen_again')
    rows: [*differing, {<<: *differing, job_key: 2}]

unit_tests:
  - name: the_most_advanced_state_wins_and_keeps_what_never_changes
    <<: *merging
    given:
      - *no_timeline_rows
      - *one_job
      - input: ref('int_job_events')
        format: csv
        rows: |
          job_key,region,project_id,job_id,batch,source,state,user_email,total_slot_ms,reservation_id,creation_time
          1,us,p,a,1,audit,DONE,,900,,2025-06-01
          1,us,p,a,2,export,RUNNING,etl@example.com,100,admin:US.early,2025-06-01
          2,us,p,alone,1,rest,DONE,,5,,2025-06-01
    expect:
      format: csv
      rows: |
        job_id,state,user_email,total_slot_ms,reservation_id,batch
        a,DONE,etl@example.com,900,,2

  - name: an_export_beats_rest_which_beats_a_log_and_ties_go_to_more_slot_time
    <<: *merging
    given:
      - *no_timeline_rows
      - *two_jobs
      - input: ref('int_job_events')
        format: csv
        rows: |
          job_key,region,project_id,job_id,batch,source,state,total_slot_ms,total_bytes_billed,edition,problem,creation_time
          1,us,p,a,1,audit,DONE,3,30,STANDARD,,2025-06-01
          1,us,p,a,1,rest,DONE,2,20,,,2025-06-01
          1,us,p,a,1,export,DONE,1,,,,2025-06-01
          2,us,p,tie,1,rest,DONE,8,80,,,2025-06-01
          2,us,p,tie,2,rest,DONE,7,70,,,2025-06-01
          2,us,p,tie,3,export,DONE,9,90,,set aside,2025-06-01
    expect:
      format: csv
      rows: |
        job_id,total_slot_ms,total_bytes_billed,edition
        a,1,20,STANDARD
        tie,8,80,

  - name: a_time_with_milliseconds_beats_the_same_time_cut_to_seconds
    <<: *merging
    given:
      - *no_timeline_rows
      - *one_job
      - input: ref('int_job_events')
        format: csv
        rows: |
          job_key,region,project_id,job_id,batch,source,state,creation_time,end_time
          1,us,p,a,1,export,DONE,2025-06-01 10:00:00,2025-06-01 10:00:05
          1,us,p,a,1,audit,DONE,2025-06-01 10:00:00.250,2025-06-01 10:00:06.500
    expect:
      format: csv
      rows: |
        creation_time,end_time
        2025-06-01 10:00:00.250,2025-06-01 10:00:05

  - name: text_stages_and_samples_can_each_come_from_another_record
    <<: *merging
    given:
      - *no_timeline_rows
      - *two_jobs
      - input: ref('int_job_events')
        format: csv
        rows: |
          job_key,region,project_id,job_id,batch,position,source,state,query,job_stages,timeline,creation_time
          1,us,p,a,1,1,export,DONE,,"[{id: 1}]",[],2025-06-01
          1,us,p,a,1,2,rest,DONE,,"[{id: 2}]","[{elapsed_ms: 2}]",2025-06-01
          1,us,p,a,1,3,rest,RUNNING,SELECT 3,"[{id: 3}]","[{elapsed_ms: 3}]",2025-06-01
          2,us,p,b,1,4,rest,DONE,SELECT 4,[],[],2025-06-01
          2,us,p,b,1,5,rest,DONE,SELECT 4,[],[],2025-06-01
          2,us,p,b,1,6,rest,RUNNING,SELECT 4,"[{id: 6}]",[],2025-06-01
    expect:
      format: csv
      rows: |
        job_id,query,job_stages,timeline
        a,SELECT 3,"[{id: 1}]","[{elapsed_ms: 2}]"
        b,SELECT 4,[],[]

  - name: a_record_that_comes_again_keeps_its_first_batch_and_one_that_differs_is_merged
    <<: *merging
    given:
      - *no_timeline_rows
      - input: ref('int_jobs_seen_again')
        rows:
          - {<<: *differing, is_repeat: true, first_batch: 1, first_file: 1, first_position: 1}
          - {<<: *differing, job_key: 2}
      - input: ref('int_job_events')
        format: csv
        rows: |
          job_key,region,project_id,job_id,batch,file,position,source,state,total_slot_ms,edition,creation_time
          1,us,p,same,1,1,1,export,DONE,5,,2025-06-01
          1,us,p,same,1,1,2,export,DONE,5,,2025-06-01
          1,us,p,same,3,1,1,export,DONE,5,,2025-06-01
          2,us,p,richer,1,1,3,export,DONE,5,,2025-06-02
          2,us,p,richer,3,1,2,export,DONE,5,STANDARD,2025-06-02
    expect:
      format: csv
      rows: |
        job_id,total_slot_ms,edition,batch
        same,5,,1
        richer,5,STANDARD,3
