unit_tests:
  - name: runs_go_by_their_target_unless_several_queries_take_turns_at_it
    model: int_query_runs
    given:
      - input: ref('int_job_work')
        format: sql
        rows: |
          select
            first_key + day as job_key, 'us' as region, 'p' as project_id, 'QUERY' as job_type,
            'INSERT' as statement_type, timestamp '2025-06-01' + to_days(day) as creation_time,
            nullif(hashes[day], '-') as query_hash, dbt_model, 7 as billed_bytes, 9 as slot_ms,
            {'project_id': 'p', 'dataset_id': 'd', 'table_id': replace(table_id, '#', cast(day as string))}
              as destination_table,
            case job_key when 41 then 'capacity' when 42 then 'free' else 'on_demand' end as pricing_model,
            case when job_key = 43 then 'stopped' end as error_reason,
            job_key = 44 as is_script, false as is_unfinished, false as is_continuous
          from (values
            (0, 'aaa-bb', 't__dbt_tmp#', null), (10, 'cdcdcd', 'shared', null), (20, 'eeefff', null, 'model.m'),
            (30, 'gg', 'shard#', null), (40, 'hhhh-', null, null)
          ) as queries (first_key, hashes, table_id, dbt_model), generate_series(1, len(hashes)) as days (day)
    expect:
      format: csv
      rows: |
        job_key,query_name,subject,work
        1,INSERT p.d.t,p.d.t,7
        2,INSERT p.d.t,p.d.t,7
        3,INSERT p.d.t,p.d.t,7
        4,INSERT p.d.t,p.d.t,7
        5,INSERT p.d.t,p.d.t,7
        6,INSERT p.d.t,p.d.t,7
        11,c,p.d.shared,7
        12,d,p.d.shared,7
        13,c,p.d.shared,7
        14,d,p.d.shared,7
        15,c,p.d.shared,7
        16,d,p.d.shared,7
        21,INSERT model.m,model.m,7
        22,INSERT model.m,model.m,7
        23,INSERT model.m,model.m,7
        24,INSERT model.m,model.m,7
        25,INSERT model.m,model.m,7
        26,INSERT model.m,model.m,7
        31,g,p.d.shard1,7
        32,g,p.d.shard2,7
        41,h,h,9

  # Each digit is a run of that many TiB, and each dot a turn with no run. A key ends in the run's place.
  - name: a_regression_is_a_doubled_median_that_stays_up
    model: int_finding_regression
    given:
      - input: ref('int_query_runs')
        format: sql
        rows: |
          select
            first_key + turn as job_key, 'us' as region, 'p' as project_id, name as query_name, name as subject,
            name as query_hash, timestamp '2025-06-01' + to_hours(turn * hours) as creation_time,
            case when name = 'moved' and turn > 4 or name = 'slots' then 'capacity' else 'on_demand' end as pricing_model,
            try_cast(sizes[turn] as bigint) * case when name = 'tiny' then 10485760 else 1099511627776 end as work
          from (values
            (100, 'four weeks', 24, '11111111111111111111111111114444'),
            (200, 'a handful', 24, '111222'),
            (300, 'slots', 24, '111444'),
            (400, 'over four weeks ago', 216, '11144444'),
            (500, 'dearer long ago', 24, '999999999.............................111444'),
            (600, 'odd runs on both sides', 24, '1119111144148'),
            (700, 'one odd run', 24, '111111119'),
            (800, 'two runs', 24, '1111111144'),
            (900, 'two runs before', 24, '11444444'),
            (1000, 'came back down', 24, '111144444444111'),
            (1100, 'not doubled', 24, '555559999'),
            (1200, 'varying literals', 24, '1513192849'),
            (1250, 'two usual sizes', 24, '1171117111711171117111777'),
            (1300, 'one afternoon', 1, '111444'),
            (1400, 'moved', 24, '11114444'),
            (1500, 'tiny', 24, '11114444'),
            (1600, 'after a long pause', 24, '111............................444')
          ) as queries (first_key, name, hours, sizes), generate_series(1, len(sizes)) as turns (turn)
          where sizes[turn] != '.'
    expect:
      format: csv
      rows: |
        job_key,subject,kind,share
        129,four weeks,ceiling,0.75
        130,four weeks,ceiling,0.75
        131,four weeks,ceiling,0.75
        132,four weeks,ceiling,0.75
        204,a handful,ceiling,0.5
        205,a handful,ceiling,0.5
        206,a handful,ceiling,0.5
        304,slots,ceiling,0.75
        305,slots,ceiling,0.75
        306,slots,ceiling,0.75
        404,over four weeks ago,ceiling,0.75
        405,over four weeks ago,ceiling,0.75
        406,over four weeks ago,ceiling,0.75
        407,over four weeks ago,ceiling,0.75
        408,over four weeks ago,ceiling,0.75
        542,dearer long ago,ceiling,0.75
        543,dearer long ago,ceiling,0.75
        544,dearer long ago,ceiling,0.75
        609,odd runs on both sides,ceiling,0.75
        610,odd runs on both sides,ceiling,0.75
        612,odd runs on both sides,ceiling,0.75
        613,odd runs on both sides,ceiling,0.875

  - name: a_regression_names_its_day_its_medians_and_a_new_hash
    model: int_finding_regression
    given:
      - input: ref('int_query_runs')
        format: sql
        rows: |
          select
            day as job_key, 'us' as region, 'p' as project_id, 'on_demand' as pricing_model, 'q' as query_name,
            'p.d.t' as subject, case when day <= 4 then 'old' else 'new' end as query_hash,
            timestamp '2025-05-31 18:00:00' + to_days(day) as creation_time,
            case when day <= 4 then 1 else 3 end * 1099511627776 as work
          from generate_series(1, 7) as days (day)
    expect:
      rows:
        - &run
          evidence: >-
            Since 2025-06-05, its 3 runs billed a median of 3.00 TiB, against 1.00 TiB for the 4 runs of the four weeks
            before. Its hash has changed. The amount is the excess over the earlier median, which more data or a wanted
            change may justify.
        - *run
        - *run
