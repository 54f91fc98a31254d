unit_tests:
  - name: a_job_is_priced_again_if_its_hour_may_begin_on_an_unsettled_day
    model: int_work_to_price
    given:
      - input: ref('int_ledger_days')
        format: csv
        rows: |
          billing_date,is_settled
          2025-05-30,true
          2025-05-31,true
          2025-06-01,false
          2025-06-02,true
      # In India, the hour from 18:00 UTC begins on one day and ends on the next.
      - input: ref('int_job_work')
        format: csv
        rows: |
          job_id,billing_date,timeline_from,timeline_to
          settled,2025-05-31,2025-05-31 10:00:00,2025-05-31 10:00:01
          unsettled,2025-06-01,2025-06-01 10:00:00,2025-06-01 10:00:01
          after_midnight,2025-06-02,2025-06-01 18:45:00,2025-06-01 18:45:01
    expect:
      rows: [{job_id: unsettled}, {job_id: after_midnight}]
