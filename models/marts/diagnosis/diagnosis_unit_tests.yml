unit_tests:
  - name: a_stage_is_costly_with_over_half_of_the_slot_time_and_a_cause
    model: job_stages
    given:
      - input: ref('int_jobs')
        format: sql
        rows: |
          select 'us' as region, 'p' as project_id, job_id, null::timestamp as creation_time, total_slot_ms,
            list({
              id: 0, name: name, status: 'COMPLETE', input_stages: []::bigint[], start_ms: 5, end_ms: 7,
              slot_ms: slot_ms, parallel_inputs: 9, wait_ms_avg: wait, read_ms_avg: 500, write_ms_avg: null::bigint,
              compute_ms_avg: mean, compute_ms_max: slowest, records_read: read, records_written: written,
              shuffle_output_bytes: 1, shuffle_output_bytes_spilled: spilled, steps: [{kind: kind}]
            }) as job_stages
          from (values
            ('skewed', 1000, 'input', 'READ', 100, 0, 200, 300, 10, 10, 0),
            ('skewed', 1000, 'uneven', 'JOIN', 900, 0, 2000, 60000, 10, 10, 0),
            ('halves', 1000, 'five times', 'SORT', 500, 0, 200, 1000, 10, 10, 0),
            ('halves', 1000, 'just under', 'JOIN', 500, 0, 1000, 4999, 10, 99, 0),
            ('grows', 1000, 'tenfold', 'CROSS JOIN', 600, 0, 1, 999, 10, 100, 0),
            ('grows', 1000, 'unnest', 'COMPUTE', 400, 0, 1, 1, 10, 5000, 0),
            ('lagging', 10, 'spills', 'SORT', 750, 0, 0, 1000, 0, 0, 1),
            ('lagging', 10, 'S02: Repartition', 'READ', 250, 1500, 1000, 1000, 1, 1, 0),
            ('starved', 1000, 'waits', 'READ', 1000, 1000, 10, 10, 1, 1, 0),
            ('no_total', null, 'known', 'READ', 10, 1499, 1000, 1000, 1, 1, 1),
            ('no_total', null, 'unknown', 'JOIN', null, null, null, null, null, null, null)
          ) as stages (job_id, total_slot_ms, name, kind, slot_ms, wait, mean, slowest, read, written, spilled)
          group by all
    expect:
      format: csv
      rows: |
        stage_name,slot_share,slowest_to_mean,has_skew,has_multiplying_join,is_costly,verdict
        input,0.1,1.5,false,false,false,
        uneven,0.9,30,true,false,true,skew
        five times,0.5,5,true,false,false,skew
        just under,0.5,4.999,false,false,false,
        tenfold,0.6,999,false,true,true,join multiplies rows
        unnest,0.4,1,false,false,false,
        spills,0.75,,true,false,true,"skew, spill"
        S02: Repartition,0.25,1,false,false,false,"waiting, repartition"
        waits,1,1,false,false,false,waiting
        known,,1,false,false,false,spill
        unknown,,,,,false,

  - name: usual_runs_are_the_whole_ones_before_a_job_or_else_the_first
    model: usual_runs
    given:
      - input: ref('int_job_runs')
        format: csv
        rows: |
          job_key,region,job_id,creation_time,kind,query_hash,dbt_model,target_table,did_whole_work
          1,us,a,2025-06-01,SELECT,h,,,true
          2,us,b,2025-06-02,SELECT,h,,,true
          3,us,c,2025-06-03,SELECT,h,,,true
          4,us,failed,2025-06-04,,h,,,false
          5,us,d,2025-06-05,SELECT,h,,,true
          6,eu,abroad,2025-06-01,SELECT,h,,,true
          7,us,merge_1,2025-06-01,MERGE,old,m,p.d.t,true
          8,us,merge_2,2025-06-02,MERGE,new,m,p.d.t,false
          9,us,create,2025-06-01,CREATE_TABLE,,m,p.d.t,true
    expect:
      format: csv
      rows: |
        job_id,basis,run_job_id,is_earlier
        a,query_hash,b,false
        a,query_hash,c,false
        a,query_hash,d,false
        b,query_hash,a,true
        b,query_hash,c,false
        b,query_hash,d,false
        c,query_hash,a,true
        c,query_hash,b,true
        c,query_hash,d,false
        failed,query_hash,a,true
        failed,query_hash,b,true
        failed,query_hash,c,true
        d,query_hash,a,true
        d,query_hash,b,true
        d,query_hash,c,true
        merge_2,dbt_model,merge_1,true
        merge_2,target_table,merge_1,true

  - name: a_second_belongs_to_a_reservation_or_a_project_or_neither
    model: pool_seconds
    given:
      - input: ref('int_job_work')
        format: csv
        rows: |
          job_key,project_id,job_id,reservation_id,is_shared_pool,is_spark,is_script,slot_ms,total_slot_ms
          1,p,reserved,ADMIN:us.etl,false,false,false,,
          2,p,script,admin:US.etl,false,false,true,1,4
          3,p,on_demand,,false,false,false,,
          4,p,load,,true,false,false,,
          5,p,spark,,false,true,false,,
          6,p,moved,,true,false,false,,
      - input: ref('int_job_seconds')
        format: csv
        rows: |
          job_key,period_slot_ms,imported_reservation_id
          1,200,
          2,1000,
          3,,
          4,7,
          5,8,
          6,9,admin:US.loads
    # A quarter of the script's time is its own.
    expect:
      format: csv
      rows: |
        job_id,pool,slot_ms
        reserved,admin:us.etl,200
        script,admin:us.etl,250
        on_demand,p,
        load,,7
        spark,,8
        moved,admin:us.loads,9

  - name: an_unfinished_job_has_waited_or_run_until_it_was_last_seen
    model: job_profiles
    given:
      - input: ref('int_jobs')
        format: csv
        rows: |
          job_key,job_id,state,creation_time,start_time,end_time,last_observed_time
          1,done,DONE,2025-06-01,2025-06-01 00:00:02,2025-06-01 00:00:05,2025-06-01 00:00:05
          2,pending,PENDING,2025-06-01,,,2025-06-01 00:00:09
          3,running,RUNNING,2025-06-01,2025-06-01 00:00:01,,2025-06-01 00:00:08
          4,unsampled,RUNNING,2025-06-01,2025-06-01 00:00:01,,2025-06-01 00:00:01
          5,no_start,DONE,2025-06-01,,2025-06-01 00:00:05,2025-06-01 00:00:05
      - input: ref('int_job_runs')
        format: csv
        rows: |
          job_key,job_id,creation_time
          1,done,2025-06-01
          2,pending,2025-06-01
          3,running,2025-06-01
          4,unsampled,2025-06-01
          5,no_start,2025-06-01
    expect:
      format: csv
      rows: |
        job_id,queued_ms,run_ms
        done,2000,3000
        pending,9000,
        running,1000,7000
        unsampled,1000,
        no_start,,

  - name: a_script_is_one_whole_run_and_only_work_that_was_done_counts
    model: int_job_runs
    given:
      - input: ref('int_job_work')
        format: csv
        rows: |
          job_key,job_id,is_script,slot_ms,is_unfinished,error_reason,cache_hit
          1,script,true,1,false,,
          2,child,false,3,false,,
          3,cached,false,0,false,,true
          4,failed,false,5,false,stopped,false
          5,running,false,6,true,,false
      - input: ref('int_jobs')
        format: csv
        rows: |
          job_key,job_id,statement_type,total_slot_ms,state
          1,script,SCRIPT,4,DONE
          2,child,SELECT,3,DONE
      - input: ref('int_scripts')
        rows: [{job_key: 1}]
    expect:
      format: csv
      rows: |
        job_id,is_script,slot_ms,did_whole_work
        script,true,4,true
        child,false,3,true
        cached,false,0,false
        failed,false,5,false
        running,false,6,false
