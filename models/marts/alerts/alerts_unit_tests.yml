unit_tests:
  - name: the_forecast_is_the_month_so_far_and_each_day_left_at_its_weekday
    model: alert_checks
    overrides: {vars: {slotbook_budget: 2979}}
    given:
      - input: ref('int_explained_days')
        format: csv
        rows: |
          subject,day_number,is_judged,is_whole,is_mostly_unpriced,has_history,is_spike,cost_nanos,expected_nanos
          total,20270,false,true,false,true,false,40000000000,120000000000
          total,20271,false,true,false,true,false,20000000000,120000000000
          total,20272,false,true,false,true,false,120000000000,120000000000
          total,20273,false,true,false,true,false,120000000000,120000000000
          total,20274,false,true,false,true,false,50000000000,50000000000
          total,20275,false,true,false,true,false,50000000000,50000000000
          total,20276,false,true,false,true,false,120000000000,120000000000
          total,20277,false,true,false,true,false,120000000000,120000000000
          total,20278,false,true,false,true,false,120000000000,120000000000
          total,20279,false,true,false,true,false,120000000000,120000000000
          total,20280,true,true,false,true,false,120000000000,120000000000
          total,20281,false,false,false,true,false,,50000000000
          total,20282,false,false,false,true,false,,50000000000
          total,20283,false,false,false,true,false,,120000000000
          total,20284,false,false,false,true,false,,120000000000
          total,20285,false,false,false,true,false,,120000000000
          total,20286,false,false,false,true,false,,120000000000
          total,20287,false,false,false,true,false,,120000000000
      - input: ref('int_day_gaps')
        rows: []
    # July has 14 working days and 6 others left.
    expect:
      format: csv
      rows: |
        alert,billing_date,cost,expected_cost,outcome
        spike,2025-07-11,120,120,passed
        budget,2025-07-11,1000,2980,alert

  - name: a_missing_day_is_stale_once_and_never_passes
    model: alert_checks
    overrides: {vars: {slotbook_as_of: "2025-07-29 07:00:00"}}
    given:
      - input: ref('int_explained_days')
        format: csv
        rows: |
          subject,day_number,is_judged,is_whole,has_history,is_spike,cost_nanos
          total,20297,true,false,true,false,0
      - input: ref('int_day_gaps')
        format: csv
        rows: |
          day_number,subject,gap,is_stale
          20297,total,no_jobs,true
          20297,us,no_jobs,true
          20297,etl,held_slots,true
          20296,old,held_slots,true
    expect:
      format: csv
      rows: |
        alert,subject,outcome
        spike,total,incomplete
        stale,total,alert
        stale,etl,alert
