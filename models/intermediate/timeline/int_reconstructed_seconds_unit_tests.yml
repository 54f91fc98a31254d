anchors:
  - &reconstruction
    model: int_reconstructed_seconds

unit_tests:
  - name: without_samples_slot_time_is_spread_evenly_over_the_run
    <<: *reconstruction
    given:
      - input: ref('int_jobs')
        format: csv
        rows: |
          batch,state,creation_time,start_time,last_observed_time,total_slot_ms,timeline
          1,DONE,2025-06-01 10:00:00.900,2025-06-01 10:00:01.500,2025-06-01 10:00:03.250,700,[]
    expect:
      format: csv
      rows: |
        period_start,period_slot_ms
        2025-06-01 10:00:00,0
        2025-06-01 10:00:01,200
        2025-06-01 10:00:02,400
        2025-06-01 10:00:03,100

  - name: samples_shape_the_curve_and_stages_tell_when_work_began
    <<: *reconstruction
    given:
      - input: ref('int_jobs')
        rows:
          - batch: 1
            state: DONE
            creation_time: "1970-01-01 00:00:10"
            start_time: "1970-01-01 00:00:10"
            last_observed_time: "1970-01-01 00:00:13.500"
            total_slot_ms: 90
            job_stages: "[{start_ms: 11000}]"
            timeline: "[{elapsed_ms: 2000, total_slot_ms: 80}, {elapsed_ms: 3000, total_slot_ms: 500}]"
    expect:
      format: csv
      rows: |
        period_start,period_slot_ms
        1970-01-01 00:00:10,0
        1970-01-01 00:00:11,80
        1970-01-01 00:00:12,10
        1970-01-01 00:00:13,0
