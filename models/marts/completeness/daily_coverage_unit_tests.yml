unit_tests:
  - name: a_quiet_region_has_gaps_up_to_the_last_whole_day
    model: daily_coverage
    given:
      - input: ref('int_jobs')
        format: csv
        rows: |
          region,creation_time
          eu,2025-06-01 10:00:00
          us,2025-06-03 00:10:00
    expect:
      format: csv
      rows: |
        region,creation_date,job_count
        eu,2025-06-01,1
        eu,2025-06-02,0
        us,2025-06-03,1
