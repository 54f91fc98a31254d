unit_tests:
  - name: the_budget_is_held_against_a_rise_and_the_forecast_stays_the_figure
    model: alert_checks
    overrides: {vars: {slotbook_budget: 2999}}
    given:
      - input: ref('int_judged_days')
        format: csv
        rows: |
          subject,day_number,is_whole,has_history,month_nanos,forecast_nanos,rising_forecast_nanos
          total,20280,true,true,1000000000000,2980000000000,3000000000000
      - input: ref('int_day_gaps')
        rows: []
    expect:
      format: csv
      rows: |
        alert,billing_date,cost,expected_cost,outcome
        spike,2025-07-11,,,passed
        budget,2025-07-11,1000,2980,alert

  - name: a_missing_day_is_stale_once_and_never_passes
    model: alert_checks
    overrides: {vars: {slotbook_as_of: "2025-07-29 07:00:00"}}
    given:
      - input: ref('int_judged_days')
        format: csv
        rows: |
          subject,day_number,is_whole,has_history,is_spike,cost_nanos
          total,20297,false,true,false,0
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
