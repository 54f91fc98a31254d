# Day 20297 is Monday 2025-07-28.
anchors:
  - &tuesday {vars: {slotbook_as_of: "2025-07-29 07:00:00"}}

unit_tests:
  - name: a_spike_is_over_the_median_by_more_than_50_dollars_and_needs_four_weeks
    model: int_expected_costs
    given:
      - input: ref('int_compared_days')
        format: csv
        rows: |
          subject,day_number,is_judged,is_whole,basis,cost_nanos,job_count,unpriced_job_count,has_estimated_slots
          at_151,20241,false,true,same,100000000000,1,0,false
          at_151,20248,false,true,same,100000000000,1,0,false
          at_151,20255,false,true,same,110000000000,1,0,false
          at_151,20262,false,true,same,90000000000,1,0,false
          at_151,20269,false,true,same,105000000000,1,0,false
          at_151,20276,false,true,same,95000000000,1,0,false
          at_151,20283,false,true,same,100000000000,1,0,false
          at_151,20290,false,true,same,400000000000,1,0,false
          at_151,20297,true,true,same,151000000000,1,0,false
          at_150,20241,false,true,same,100000000000,1,0,false
          at_150,20248,false,true,same,100000000000,1,0,false
          at_150,20255,false,true,same,110000000000,1,0,false
          at_150,20262,false,true,same,90000000000,1,0,false
          at_150,20269,false,true,same,105000000000,1,0,false
          at_150,20276,false,true,same,95000000000,1,0,false
          at_150,20283,false,true,same,100000000000,1,0,false
          at_150,20290,false,true,same,400000000000,1,0,false
          at_150,20297,true,true,same,150000000000,1,0,false
          thin,20269,false,true,same,1000000000,1,0,false
          thin,20276,false,true,same,1000000000,1,0,false
          thin,20283,false,false,same,1000000000,1,0,false
          thin,20290,false,true,same,1000000000,1,0,false
          thin,20297,true,true,same,900000000000,1,0,false
    expect:
      format: csv
      rows: |
        subject,sample_count,expected_nanos,spread_nanos,limit_nanos,is_spike
        at_151,8,100000000000,7413000000,150000000000,true
        at_150,8,100000000000,7413000000,150000000000,false
        thin,3,1000000000,0,,false

  - name: a_spike_also_passes_a_quarter_of_the_median_and_four_spreads
    model: int_expected_costs
    given:
      - input: ref('int_compared_days')
        format: csv
        rows: |
          subject,day_number,is_judged,is_whole,basis,cost_nanos,job_count,unpriced_job_count,has_estimated_slots
          steady,20269,false,true,same,1000000000000,1,0,false
          steady,20276,false,true,same,1000000000000,1,0,false
          steady,20283,false,true,same,1000000000000,1,0,false
          steady,20290,false,true,same,1000000000000,1,0,false
          steady,20297,true,true,same,1250000000000,1,0,false
          noisy,20269,false,true,same,800000000000,1,0,false
          noisy,20276,false,true,same,900000000000,1,0,false
          noisy,20283,false,true,same,1100000000000,1,0,false
          noisy,20290,false,true,same,1200000000000,1,0,false
          noisy,20297,true,true,same,1800000000000,1,0,false
    # The noisy median distance is 150, so its spread is 222.39.
    expect:
      format: csv
      rows: |
        subject,limit_nanos,is_spike
        steady,1250000000000,false
        noisy,1889560000000,false

  - name: the_clock_hides_later_jobs_and_days_are_pacific
    model: int_working_days
    overrides: *tuesday
    given:
      - input: ref('int_jobs')
        format: csv
        rows: |
          region,creation_time,last_observed_time
          us,2025-07-27 06:59:00,2025-07-28 08:00:00
          us,2025-07-29 07:00:01,2025-07-29 07:00:02
    expect:
      format: csv
      rows: |
        region,day_number,job_count,last_minute,silent_day_count,has_running_job
        us,20295,1,1439,0,true
        us,20296,0,,2,true
        us,20297,0,,2,false
        us,20298,0,,2,false
        total,20295,1,1439,0,true
        total,20296,0,,2,true
        total,20297,0,,2,false
        total,20298,0,,2,false

  - name: a_day_with_no_jobs_is_a_gap_only_if_its_weekday_usually_has_some
    model: int_covered_days
    given:
      - input: ref('int_working_days')
        format: csv
        rows: |
          region,day_number,today,history_day_count,job_count,first_minute,last_minute,last_worked_day,silent_day_count,has_running_job,has_jobs_the_day_before,has_jobs_the_day_after
          total,20289,20298,30,0,,,20287,2,false,false,true
          total,20290,20298,30,9,540,1020,20290,0,false,false,true
          total,20296,20298,30,0,,,20294,2,false,false,true
          total,20297,20298,30,4,540,720,20297,0,false,false,false
          total,20284,20298,30,9,540,1020,20284,0,false,true,true
          total,20291,20298,30,0,,,20290,1,false,true,true
    expect:
      format: csv
      rows: |
        day_number,gap
        20289,
        20290,
        20296,
        20297,end_cut
        20284,
        20291,no_jobs

  - name: a_timeline_is_stale_when_it_stops_and_not_before_it_starts
    model: int_day_gaps
    given:
      - input: ref('int_covered_days')
        rows: []
      - input: ref('int_reservation_days')
        format: csv
        rows: |
          billing_date,region,reservation_id,has_held_records,unknown_share
          2025-07-25,us,etl,true,1
          2025-07-26,us,etl,true,0
          2025-07-27,us,etl,true,0.01
          2025-07-28,us,etl,true,0.5
          2025-07-28,us,never_loaded,false,1
    expect:
      format: csv
      rows: |
        day_number,subject,is_stale,basis
        20294,etl,false,etl 10
        20297,etl,true,etl 5

  - name: a_large_project_is_missed_on_the_weekday_that_it_works
    model: int_project_days
    overrides: *tuesday
    given:
      - input: ref('int_daily_work')
        format: csv
        rows: |
          day_number,region,project_id,used_nanos
          20276,us,large,9
          20283,us,large,9
          20290,us,large,9
          20276,us,small,1
          20283,us,small,1
          20290,us,small,1
    expect:
      format: csv
      rows: |
        day_number,project_id,used_nanos
        20276,large,9
        20283,large,9
        20290,large,9
        20297,large,0
        20276,small,1
        20283,small,1
        20290,small,1

  - name: the_total_has_unused_slots_and_a_project_only_its_use
    model: int_compared_days
    overrides: *tuesday
    given:
      - input: ref('int_project_days')
        format: csv
        rows: |
          day_number,region,project_id,cost_nanos,used_nanos
          20297,us,shop,70,30
          20297,us,,20,0
          20297,eu,paris,50,50
      - input: ref('int_day_gaps')
        format: csv
        rows: |
          day_number,subject,gap,is_stale
          20290,eu,no_jobs,true
      - input: ref('int_covered_days')
        format: csv
        rows: |
          region,day_number
          total,20290
          total,20297
    expect:
      format: csv
      rows: |
        subject,day_number,is_whole,cost_nanos
        total,20290,false,0
        shop,20290,true,0
        paris,20290,false,0
        total,20297,true,140
        shop,20297,true,30
        paris,20297,true,50
        total,20298,false,
        total,20299,false,
        total,20300,false,
        total,20301,false,
        total,20302,false,
        total,20303,false,
        total,20304,false,

  - name: a_jump_spans_a_gap_and_keeps_the_expected_cost_from_before_it
    model: int_days_in_jumps
    given:
      - input: ref('int_expected_costs')
        format: csv
        rows: |
          subject,day_number,method,is_whole,basis,has_history,sample_count,cost_nanos,expected_nanos,noise_nanos
          total,20289,weekday,true,same,true,4,6000000000,6000000000,1000000000
          total,20290,weekday,true,same,true,4,30000000000,6000000000,1000000000
          total,20291,weekday,false,same,true,4,0,6000000000,1000000000
          total,20297,weekday,true,same,true,4,30000000000,18000000000,1000000000
          total,20298,weekday,true,same,true,4,6000000000,6000000000,1000000000
    expect:
      format: csv
      rows: |
        day_number,jump_first_day,jump_expected_nanos,is_jump_ongoing
        20289,,,
        20290,20290,6000000000,false
        20291,,,
        20297,20290,6000000000,false
        20298,,,

  - name: a_query_is_compared_with_the_two_median_days
    model: int_explained_days
    given:
      - input: ref('int_days_in_jumps')
        format: csv
        rows: |
          subject,day_number,is_judged,is_spike,low_median_day,high_median_day
          shop,20297,true,true,20283,20290
      - input: ref('int_daily_work')
        format: csv
        rows: |
          day_number,project_id,query_name,cost_nanos,used_nanos,job_key,job_id
          20283,shop,query h,10000000000,10000000000,1,a
          20290,shop,query h,20000000000,20000000000,1,b
          20297,shop,query h,95000000000,95000000000,1,c
          20297,lab,query h,500000000000,500000000000,1,d
    expect:
      format: csv
      rows: |
        subject,spike_cause
        shop,Queries that rose most: query h +$80.00 on demand (job c in shop).

  - name: the_forecast_is_the_month_so_far_and_each_day_left_at_its_weekday
    model: int_judged_days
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
    # July has 14 working days and 6 others left.
    expect:
      format: csv
      rows: |
        month_nanos,left_day_count,forecast_nanos,rising_forecast_nanos
        1000000000000,20,2980000000000,
