anchors:
  - &reconstruction
    model: int_reconstructed_minutes

unit_tests:
  - name: without_samples_slot_time_is_spread_evenly_over_the_run
    <<: *reconstruction
    given:
      - input: ref('int_jobs')
        format: csv
        rows: |
          batch,state,creation_time,start_time,last_observed_time,total_slot_ms,timeline
          1,DONE,2025-06-01 10:09:57.900,2025-06-01 10:09:58.500,2025-06-01 10:10:00.250,700,[]
    expect:
      format: csv
      rows: |
        first_period_start,last_period_start,slot_ms,slot_ms_by_second
        2025-06-01 10:09:57,2025-06-01 10:09:59,600,"[0, 200, 400]"
        2025-06-01 10:10:00,2025-06-01 10:10:00,100,[100]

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
        first_period_start,slot_ms_by_second
        1970-01-01 00:00:10,"[0, 80, 10, 0]"
