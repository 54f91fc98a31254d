unit_tests:
  - name: imported_seconds_stand_and_the_others_share_what_is_left
    model: int_imported_job_seconds
    given:
      - {input: "ref('int_job_events')", rows: [{job_key: 1, batch: 1}]}
      - input: ref('int_merged_jobs')
        rows:
          - {job_key: 1, batch: 1, creation_time: "2025-06-01 10:00:00", total_slot_ms: 100, has_imported_seconds: true}
      - input: ref('int_timeline_rows')
        rows: [{job_key: 1, period_start: "2025-06-01 10:00:00", period_slot_ms: 70}]
      - input: ref('int_reconstructed_seconds')
        format: csv
        rows: |
          job_key,batch,has_imported_seconds,period_start,period_slot_ms
          1,1,true,2025-06-01 10:00:00,40
          1,1,true,2025-06-01 10:00:01,40
          1,1,true,2025-06-01 10:00:02,20
    expect:
      format: csv
      rows: |
        period_start,period_slot_ms,is_imported
        2025-06-01 10:00:00,70,true
        2025-06-01 10:00:01,20,false
        2025-06-01 10:00:02,10,false
