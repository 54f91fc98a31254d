unit_tests:
  - name: a_job_is_a_repeat_only_if_all_its_sound_records_are_the_same
    model: int_jobs_seen_again
    given:
      - input: ref('int_job_events')
        format: csv
        rows: |
          job_key,batch,file,position,source,total_slot_ms,problem,creation_time
          1,1,1,2,export,5,,2025-06-01
          1,3,1,1,export,5,,2025-06-01
          1,4,1,1,export,9,set aside,2025-06-01
          2,1,1,3,export,5,,2025-06-02
          2,3,1,2,export,6,,2025-06-02
          3,2,1,1,timeline_export,5,,2025-06-02
          4,1,1,4,export,5,,2025-06-02
    expect:
      format: csv
      rows: |
        job_key,is_repeat,first_batch,first_position,batch
        1,true,1,2,3
        2,false,1,3,3
        3,false,2,1,2
