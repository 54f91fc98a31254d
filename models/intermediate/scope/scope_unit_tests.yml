unit_tests:
  - name: the_clock_rewinds_jobs
    model: int_jobs_at_the_clock
    overrides: {vars: {slotbook_as_of: "2025-07-01 12:00:00"}}
    given:
      - input: ref('int_placed_jobs')
        format: csv
        rows: |
          job_id,state,creation_time,start_time,last_observed_time,total_bytes_billed
          ended,DONE,2025-07-01 11:00:00,2025-07-01 11:00:00,2025-07-01 12:00:00,5
          running,DONE,2025-07-01 11:00:00,2025-07-01 12:00:00,2025-07-01 13:00:00,5
          waiting,DONE,2025-07-01 12:00:00,2025-07-01 12:00:01,2025-07-01 13:00:00,5
          later,DONE,2025-07-01 12:00:01,2025-07-01 12:00:01,2025-07-01 13:00:00,5
    expect:
      format: csv
      rows: |
        job_id,state,is_unfinished,start_time,total_bytes_billed
        ended,DONE,false,2025-07-01 11:00:00,5
        running,RUNNING,true,2025-07-01 12:00:00,
        waiting,PENDING,true,,

  - name: a_job_is_placed_as_of_its_creation_unless_it_names_its_own_folders
    model: int_placed_jobs
    given:
      - {input: "ref('int_folder_placements')", rows: []}
      - input: ref('int_project_periods')
        format: csv
        rows: |
          project_id,valid_from,valid_to,folder_numbers,organization_key
          p,1900-01-01,2025-06-01,[1],8
          p,2025-06-01,9999-01-01,[2],9
      - input: ref('int_jobs')
        format: csv
        rows: |
          job_id,project_id,creation_time,folder_numbers
          before,p,2025-05-31 23:59:59,[]
          after,p,2025-06-01,[]
          exported,p,2025-06-01,[7]
    expect:
      format: csv
      rows: |
        job_id,folder_numbers,organization_id
        before,[1],8
        after,[2],9
        exported,[7],9

  - name: a_second_has_the_state_at_its_end_and_the_timeline_stops_at_the_clock
    model: int_seconds_at_the_clock
    overrides: {vars: {slotbook_as_of: "2025-07-01 12:00:02.500"}}
    given:
      - {input: "ref('current_scope')", rows: [{project_id: home}]}
      - input: ref('int_jobs_at_the_clock')
        rows:
          - {job_key: 1, state: RUNNING, is_rewound: true, creation_time: "2025-07-01 12:00:00",
             start_time: "2025-07-01 12:00:01", last_observed_time: "2025-07-01 12:00:04",
             timeline_from: "2025-07-01 12:00:00", timeline_to: "2025-07-01 12:00:04"}
      - input: ref('int_job_seconds')
        format: csv
        rows: |
          job_key,job_creation_time,period_start,period_slot_ms
          1,2025-07-01 12:00:00,2025-07-01 12:00:00,0
          1,2025-07-01 12:00:00,2025-07-01 12:00:01,100
          1,2025-07-01 12:00:00,2025-07-01 12:00:02,100
          1,2025-07-01 12:00:00,2025-07-01 12:00:03,100
    expect:
      format: csv
      rows: |
        period_start,state,period_slot_ms
        2025-07-01 12:00:00,PENDING,0
        2025-07-01 12:00:01,RUNNING,100
        2025-07-01 12:00:02,RUNNING,50
