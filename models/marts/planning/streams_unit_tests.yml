unit_tests:
  - name: demand_is_the_paid_slot_time_whose_shape_is_known
    model: slot_demand
    given:
      - input: ref('int_job_streams')
        format: csv
        rows: |
          job_key,job_id,stream_name,slot_ms,observed_slot_ms,is_script,is_shared_pool,is_spark,is_shapeless
          1,done,7,30,,false,false,false,false
          2,no_sample,7,900,0,false,false,false,true
          3,short_samples,8,900,25,false,false,false,false
          4,imported,8,900,40,false,false,false,false
          5,script,8,6,,true,false,false,false
          6,running_script,8,900,0,true,false,false,true
          7,load,9,30,,false,true,false,false
      - input: ref('int_job_seconds')
        format: csv
        rows: |
          job_key,period_start,period_slot_ms,is_imported
          1,2025-06-01 10:00:00,30,false
          2,2025-06-01 10:00:00,900,false
          3,2025-06-01 10:00:00,20,false
          3,2025-06-01 10:00:01,500,false
          3,2025-06-01 10:00:02,380,false
          4,2025-06-01 10:00:00,860,false
          4,2025-06-01 10:00:01,40,true
          5,2025-06-01 10:00:00,100,false
          5,2025-06-01 10:00:01,200,false
          6,2025-06-01 10:00:00,900,false
          7,2025-06-01 10:00:00,30,false
    expect:
      format: csv
      rows: |
        job_id,period_start,slot_ms,stream_key
        done,2025-06-01 10:00:00,30,2419265493122620205
        short_samples,2025-06-01 10:00:00,20,3932134046184766124
        short_samples,2025-06-01 10:00:01,5,3932134046184766124
        imported,2025-06-01 10:00:01,40,3932134046184766124
        script,2025-06-01 10:00:00,2,3932134046184766124
        script,2025-06-01 10:00:01,4,3932134046184766124

  - name: an_unfinished_job_is_neither_unpriced_nor_unmeasured
    model: daily_streams
    given:
      - input: ref('int_job_measures')
        format: csv
        rows: |
          project_id,paid_slot_ms,observed_slot_ms,is_shapeless,is_unmeasured,is_unfinished,is_shared_pool,is_spark,unpriced_reason
          no_sample,900,0,true,false,true,false,false,unfinished
          pending,,0,true,true,true,false,false,unfinished
          short_samples,900,25,false,false,true,false,false,unfinished
          no_total,,25,false,true,true,false,false,unfinished
          load,0,0,true,false,true,true,false,
    expect:
      format: csv
      rows: |
        project_id,job_count,slot_ms,unfinished_job_count,unfinished_slot_ms,unpriced_job_count,unmeasured_job_count,unknown_cost_job_count
        no_sample,1,0,1,900,0,0,0
        pending,1,0,1,0,0,0,0
        short_samples,1,25,1,875,0,0,0
        no_total,1,25,0,0,0,0,0
        load,1,0,0,0,0,0,0

  - name: a_cost_is_paid_by_the_byte_or_by_slots_or_is_unknown
    model: daily_streams
    given:
      - input: ref('int_job_measures')
        format: csv
        rows: |
          project_id,pricing_model,paid_slot_ms,on_demand_nanos,spark_nanos,has_price,unpriced_reason,is_unfinished
          known,on_demand,10,2000000000,,true,,false
          known,capacity,20,3000000000,,true,,false
          known,capacity,40,,,true,,false
          known,capacity,80,0,,true,no_slot_time,false
          known,capacity,0,0,500000000,true,,false
          hidden,on_demand,10,,,true,hidden_bytes,false
          hidden,capacity,,1000000000,,true,no_slot_time,false
          mars,on_demand,10,,,false,,false
    expect:
      format: csv
      rows: |
        project_id,on_demand_cost,paid_cost,spark_cost,unpriced_slot_ms,unknown_cost_job_count,unknown_cost_slot_ms,blank_job_count,unknown_cost_reason
        known,5,2,0.5,40,0,0,0,
        hidden,1,0,0,10,2,10,1,hidden_bytes
        mars,0,0,0,10,1,10,0,no_price

  - name: only_a_replayed_statement_waits
    model: daily_streams
    given:
      - input: ref('int_job_measures')
        format: csv
        rows: |
          project_id,job_id,paid_slot_ms,observed_slot_ms,is_script,creation_time,start_time
          busy,load,0,,false,2025-06-01 09:00:00,2025-06-01 11:00:00
          busy,query,10,,false,2025-06-01 10:00:00,2025-06-01 10:08:00.500
          busy,script,10,,true,2025-06-01 10:30:00,2025-06-01 11:30:00
          busy,no_sample,10,0,false,2025-06-01 11:00:00,2025-06-01 12:00:00
          idle,pending,,0,false,2025-06-01 11:00:00,
    expect:
      format: csv
      rows: |
        project_id,longest_wait_seconds,first_job_time,last_job_time
        busy,480.5,2025-06-01 10:00:00,2025-06-01 10:30:00
        idle,0,,

  - name: a_day_is_whole_unless_it_lacks_hours_in_which_the_region_works
    description: Midnight in the billing zone is 07:00 in June, and 08:00 until 9 March.
    model: whole_days
    given:
      - input: ref('int_jobs')
        format: sql
        rows: |
          with schedules (region, first_time, job_count, minutes_apart, minutes_long) as (
              values
                  ('flat_from_nine', timestamp '2025-06-02 16:00', 168, 60, 60),
                  ('flat_from_midnight', timestamp '2025-06-02 07:00', 168, 60, 60),
                  ('flat_from_ten_past', timestamp '2025-06-02 07:10', 2012, 5, 1),
                  ('cut_at_midnight_utc', timestamp '2025-06-02 00:00', 168, 60, 1),
                  ('nightly', timestamp '2025-06-02 10:00', 7, 1440, 10),
                  ('nightly_and_drifting', timestamp '2025-06-02 10:00', 7, 1436, 10),
                  ('nightly_into_winter', timestamp '2025-11-01 10:00', 7, 1440, 10),
                  ('nightly_from_winter', timestamp '2025-03-03 10:00', 7, 1440, 10),
                  ('noon_to_noon', timestamp '2025-06-02 19:00', 24, 60, 1),
                  ('noon_to_next_midnight', timestamp '2025-06-02 19:00', 36, 60, 1),
                  ('one_day', timestamp '2025-06-02 16:00', 3, 60, 1),
                  ('metered_inside', timestamp '2025-06-02 10:00', 7, 1440, 10),
                  ('metered_throughout', timestamp '2025-06-02 10:00', 7, 1440, 10)
          )
          select
              0 as job_key, region, 'SELECT' as statement_type, 1000 as total_slot_ms,
              first_time + to_minutes(unnest(range(job_count)) * minutes_apart) as creation_time,
              creation_time + to_minutes(minutes_long) as last_observed_time
          from schedules
      - {input: "ref('int_job_hours')", rows: []}
      - input: ref('int_timeline_periods')
        format: csv
        rows: |
          region,period_start,period_end
          metered_inside,2025-06-02 09:00:00,2025-06-08 12:00:00
          metered_throughout,2025-06-02 07:00:00,2025-06-09 07:00:00
    expect:
      format: csv
      rows: |
        region,first_day,last_day,first_whole_day,last_whole_day,first_day_share,last_day_share
        flat_from_nine,2025-06-02,2025-06-09,2025-06-03,2025-06-08,0.625,0.375
        flat_from_midnight,2025-06-02,2025-06-09,2025-06-02,2025-06-08,1,1
        flat_from_ten_past,2025-06-02,2025-06-08,2025-06-02,2025-06-08,1,1
        cut_at_midnight_utc,2025-06-01,2025-06-08,2025-06-02,2025-06-07,0.2916666666666667,0.7083333333333334
        nightly,2025-06-02,2025-06-08,2025-06-02,2025-06-08,1,1
        nightly_and_drifting,2025-06-02,2025-06-08,2025-06-02,2025-06-08,1,1
        nightly_into_winter,2025-11-01,2025-11-07,2025-11-01,2025-11-07,1,1
        nightly_from_winter,2025-03-03,2025-03-09,2025-03-03,2025-03-09,1,1
        noon_to_noon,2025-06-02,2025-06-03,,,,
        noon_to_next_midnight,2025-06-02,2025-06-03,2025-06-03,2025-06-03,,1
        one_day,2025-06-02,2025-06-02,2025-06-02,2025-06-02,1,1
        metered_inside,2025-06-02,2025-06-08,2025-06-03,2025-06-07,1,1
        metered_throughout,2025-06-02,2025-06-08,2025-06-02,2025-06-08,1,1

  - name: work_that_runs_on_counts_and_one_odd_day_does_not
    model: whole_days
    given:
      - input: ref('int_jobs')
        format: csv
        rows: |
          job_key,region,creation_time,last_observed_time,total_slot_ms
          1,continuous,2025-06-02 16:00:00,2025-06-05 16:00:00,72
          2,one_odd_day,2025-06-02 16:00:00,2025-06-02 16:00:01,1
          3,one_odd_day,2025-06-03 08:00:00,2025-06-03 08:00:01,1
          4,one_odd_day,2025-06-03 16:00:00,2025-06-03 16:00:01,1
          5,one_odd_day,2025-06-04 16:00:00,2025-06-04 16:00:01,1
          6,one_odd_day,2025-06-05 16:00:00,2025-06-05 16:00:01,1
      - input: ref('int_job_hours')
        format: csv
        rows: |
          job_key,hour_start,slot_ms
          1,2025-06-02 16:00:00,15
          1,2025-06-03 07:00:00,24
          1,2025-06-04 07:00:00,24
          1,2025-06-05 07:00:00,9
      - {input: "ref('int_timeline_periods')", rows: []}
    expect:
      format: csv
      rows: |
        region,first_whole_day,last_whole_day
        continuous,2025-06-03,2025-06-04
        one_odd_day,2025-06-02,2025-06-05
