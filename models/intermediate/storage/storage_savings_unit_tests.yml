unit_tests:
  - name: a_dataset_sums_what_each_model_bills_and_never_takes_an_unknown_size_for_zero
    model: int_dataset_snapshots
    given:
      - input: ref('int_storage_snapshots')
        format: csv
        rows: |
          snapshot_key,snapshot_time,valid_to
          1,2025-06-01 10:00:00,9999-01-01
          2,2025-06-01 10:05:00,9999-01-01
      - input: ref('int_table_sizes')
        format: sql
        rows: |
          select
            snapshot_key, 'us' as region, 'p' as project_id, dataset_id, is_deleted, is_copy,
            logical as active_logical_gib, 0 as long_term_logical_gib, physical as active_physical_gib,
            0 as long_term_physical_gib, 0 as time_travel_gib
          from (values
            (1, 'sharded', false, false, 100, 10), (2, 'sharded', false, false, 200, 20),
            (1, 'mixed', false, false, 100, 10), (1, 'mixed', true, false, 0, 7), (1, 'mixed', false, true, 900, null),
            (1, 'unknown', false, false, 100, 10), (1, 'unknown', false, false, 100, null)
          ) as sizes (snapshot_key, dataset_id, is_deleted, is_copy, logical, physical)
    expect:
      format: csv
      rows: |
        dataset_id,table_count,copy_count,deleted_gib,active_logical_gib,active_physical_gib
        sharded,2,0,0,300,30
        mixed,1,1,7,100,17
        unknown,2,0,0,200,

  - name: the_newest_record_tells_the_billing_model_and_whether_a_dataset_is_still_there
    model: int_current_datasets
    given:
      - {input: "ref('int_project_regions')", rows: [{last_creation_time: "2025-06-20 20:00:00"}]}
      - {input: "ref('int_snapshot_repeats')", rows: []}
      - input: ref('int_dataset_snapshots')
        format: csv
        rows: |
          region,project_id,dataset_id,snapshot_time,valid_to,table_count
          us,set,physical,2025-06-01,9999-01-01,1
          us,set,unset,2025-06-01,9999-01-01,1
          us,set,switched_since,2025-06-01,9999-01-01,1
          us,set,replaced,2025-05-01,2025-06-01,1
          us,set,all_dropped,2025-06-01,9999-01-01,0
          us,set,no_longer_metered,2025-06-01,9999-01-01,1
          us,pending,just_switched,2025-06-01,9999-01-01,1
          eu,bare,assumed,2025-06-01,9999-01-01,1
          eu,bare,no_longer_listed,2025-06-01,9999-01-01,1
          mars,old,stale,2024-12-01,9999-01-01,1
      - input: ref('int_storage_snapshots')
        format: csv
        rows: |
          snapshot_key,view_name,region,project_id,snapshot_time,valid_to
          1,TABLE_STORAGE,us,set,2025-06-01,9999-01-01
          2,SCHEMATA_OPTIONS,us,set,2025-05-01,2025-06-01
          3,SCHEMATA_OPTIONS,us,set,2025-06-01,9999-01-01
          4,SCHEMATA_OPTIONS,us,pending,2025-06-19,9999-01-01
          5,SCHEMATA,eu,bare,2025-06-10,9999-01-01
          6,TABLE_STORAGE,mars,old,2024-12-01,9999-01-01
      - input: ref('int_schemata_records')
        rows: [{snapshot_key: 5, region: eu, project_id: bare, schema_name: assumed}]
      - input: ref('int_schemata_option_records')
        format: csv
        rows: |
          snapshot_key,region,project_id,schema_name,billing_model,time_travel_hours
          2,us,set,unset,physical,
          3,us,set,physical,physical,
          3,us,set,physical,,96
          4,us,pending,just_switched,physical,
      - input: ref('int_dataset_usage_days')
        format: csv
        rows: |
          region,project_id,table_schema,usage_date,billing_model
          us,set,switched_since,2025-06-01,logical
          us,set,switched_since,2025-06-15,physical
          us,set,no_longer_metered,2025-06-03,logical
          us,pending,just_switched,2025-06-19,logical
      - input: ref('prices')
        format: csv
        rows: |
          region,sku,valid_from,valid_to,price
          us,active_logical_storage,1900-01-01,2025-06-15,0.02
          us,active_logical_storage,2025-06-15,9999-12-31,0.018
          eu,active_logical_storage,1900-01-01,9999-12-31,0.02
      - input: ref('int_commitment_changes')
        format: csv
        rows: |
          region,capacity_commitment_id,change_timestamp,action,commitment_plan,is_flat_rate
          eu,1,2023-01-01,CREATE,ANNUAL,true
          us,2,2023-01-01,CREATE,ANNUAL,true
          us,2,2024-01-01,DELETE,ANNUAL,true
          us,3,2024-01-01,CREATE,ANNUAL,false
    expect:
      format: csv
      rows: |
        dataset_id,billing_model,is_model_assumed,time_travel_hours,other_model_day,is_recent,has_flat_rate,active_logical_price
        physical,physical,false,96,,true,false,0.018
        unset,logical,false,168,,true,false,0.018
        switched_since,physical,false,168,,true,false,0.018
        just_switched,physical,false,168,2025-06-19,true,false,0.018
        assumed,logical,true,168,,true,true,0.02
        stale,logical,true,168,,false,false,

  - name: history_is_complete_since_its_last_hole_which_depends_on_how_often_jobs_run
    description: Day 0 is Monday 2025-01-06.
    model: int_read_history
    given:
      - input: ref('int_storage_snapshots')
        format: sql
        rows: |
          select unnest([
            'daily', 'day_missing', 'month_missing', 'weekdays', 'weekly', 'monthly', 'few_columns_at_first',
            'few_columns_at_last', 'one_hidden_day_at_last'
          ]) as region
      - input: ref('int_history_days')
        format: sql
        rows: select date '2025-01-06' + cast(n as int) as billing_date, n + 1 as day_number from range(120) as days (n)
      - input: ref('int_jobs')
        format: sql
        rows: |
          select
            region, timestamp '2025-01-06 18:00:00' + n * interval 1 day as creation_time,
            case when region = 'daily' and n in (29, 30) then 'COPY' else 'QUERY' end as job_type,
            'SELECT' as statement_type, 'DONE' as state, null as error_result, false as cache_hit,
            5 as total_bytes_processed, 5 as total_bytes_billed, [] as source_tables, [] as referenced_tables,
            case region
              when 'few_columns_at_first' then n >= 40
              when 'few_columns_at_last' then n < 100
              when 'one_hidden_day_at_last' then n < 119
              else true
            end as has_table_list
          from range(120) as days (n), unnest([
            'daily', 'day_missing', 'month_missing', 'weekdays', 'weekly', 'monthly', 'few_columns_at_first',
            'few_columns_at_last', 'one_hidden_day_at_last', 'no_storage'
          ]) as regions (region)
          where case region
            when 'day_missing' then n != 59
            when 'month_missing' then n not between 70 and 99
            when 'weekdays' then n % 7 < 5 and n != 49
            when 'weekly' then n % 7 = 0
            when 'monthly' then n % 30 = 0
            else true
          end
    expect:
      format: csv
      rows: |
        region,complete_days
        daily,120
        day_missing,60
        month_missing,20
        weekdays,120
        weekly,120
        monthly,1
        few_columns_at_first,80
        one_hidden_day_at_last,119

  - name: a_table_is_unused_only_if_jobs_and_its_snapshot_both_show_90_quiet_days
    description: The 90 days run from 2025-04-02 to 06-30. 1,024 long-term GiB at $0.01 are $10.24.
    model: int_quiet_tables
    given:
      - input: ref('int_read_history')
        rows:
          - {region: us, last_day: "2025-06-30", complete_days: 90}
          - {region: eu, last_day: "2025-06-30", complete_days: 89}
      - input: ref('int_storage_snapshots')
        format: csv
        rows: |
          snapshot_key,region,valid_to
          1,us,9999-01-01
          2,eu,9999-01-01
          3,us,2025-06-30
      - input: ref('int_current_datasets')
        format: csv
        rows: |
          region,project_id,dataset_id,snapshot_time,is_recent,billing_model,long_term_logical_price,long_term_physical_price
          us,p,d,2025-06-30,true,logical,0.01,
          us,p,physical,2025-06-30,true,physical,0.01,0.02
          us,p,early,2025-03-01,true,logical,0.01,
          us,p,stale,2024-01-01,false,logical,0.01,
          us,holed,d,2025-06-30,true,logical,0.01,
          us,jobless,d,2025-06-30,true,logical,0.01,
          eu,p,short,2025-06-30,true,logical,0.01,
      - input: ref('int_table_sizes')
        format: sql
        rows: |
          select
            snapshot_key, hash(table_id) as item_key, if(snapshot_key = 2, 'eu', 'us') as region, project_id, dataset_id,
            table_id, false as is_materialized_view, table_id = 'clone' as is_copy, table_id = 'deleted' as is_deleted,
            if(table_id = 'new', timestamp '2025-05-01', timestamp '2020-01-01') as creation_time,
            if(table_id = 'streamed', timestamp '2025-05-01', null) as storage_last_modified_time,
            0 as active_logical_gib, cast(gib as double) as long_term_logical_gib, 0 as active_physical_gib,
            100 as long_term_physical_gib
          from (values
            (1, 'p', 'd', 'unused', 1024), (1, 'p', 'physical', 'compressed', 1024), (1, 'p', 'd', 'tiny', 0.5),
            (1, 'p', 'd', 'unsized', null), (1, 'p', 'd', 'read', 100), (1, 'p', 'd', 'read_before', 100),
            (1, 'p', 'd', 'Log_2020', 100), (1, 'p', 'd', 'new', 100), (1, 'p', 'd', 'streamed', 100),
            (1, 'p', 'd', 'altered', 100),
            (1, 'p', 'd', 'deleted', 100), (1, 'p', 'd', 'cloned', 300), (1, 'p', 'd', 'clone', 300),
            (1, 'p', 'early', 'dropped_since', 100), (1, 'p', 'stale', 'long_ago', 100), (3, 'p', 'd', 'gone', 100),
            (1, 'holed', 'd', 'in_a_hole', 100), (1, 'jobless', 'd', 'unseen', 100), (2, 'p', 'short', 'young', 100)
          ) as sizes (snapshot_key, project_id, dataset_id, table_id, gib)
      - input: ref('int_table_events')
        format: csv
        rows: |
          project_id,dataset_id,table_id,action,creation_time
          p,d,altered,alter,2025-05-01
          p,early,dropped_since,drop,2025-03-15
      - input: ref('int_jobs')
        format: sql
        rows: |
          select project_id, timestamp '2025-04-02 18:00:00' + n * interval 1 day as creation_time,
            [] as referenced_tables, [] as source_tables
          from range(90) as days (n), unnest(['p', 'holed']) as projects (project_id)
          where project_id = 'p' or n not between 20 and 49
          union all
          select 'p', cast(created as timestamp), [{project_id: 'p', dataset_id: dataset, table_id: name}], []
          from (values
            ('d', 'read$20200101', '2025-04-02 07:00:00'), ('d', 'read_before', '2025-04-02 06:59:59'),
            ('d', 'log_*', '2025-05-01'), ('other', 'unused', '2025-05-01')
          ) as reads (dataset, name, created)
    expect:
      format: csv
      rows: |
        table_id,monthly_cost,may_have_copy,is_unused
        unused,10.24,false,true
        compressed,2,false,true
        read_before,1,false,true
        cloned,3,true,true
        in_a_hole,1,false,false
        unseen,1,false,false

  - name: the_other_model_must_be_a_tenth_cheaper_in_every_snapshot_without_the_unused_tables
    description: Logical GiB cost $0.02 and physical ones $0.04, so against 1,000 logical GiB the limit is 450.
    model: int_dataset_choices
    given:
      - input: ref('int_quiet_tables')
        rows: [{item_key: 1, is_unused: true}, {item_key: 2, is_unused: false}]
      - {input: "ref('int_storage_snapshots')", rows: [{snapshot_key: 1, valid_to: "9999-01-01"}]}
      - input: ref('int_table_sizes')
        format: sql
        rows: |
          select
            1 as snapshot_key, item_key, 'us' as region, 'p' as project_id, dataset_id, false as is_deleted,
            false as is_copy, 900 as active_logical_gib, 0 as long_term_logical_gib, 100 as active_physical_gib,
            0 as long_term_physical_gib, 0 as time_travel_gib
          from (values (1, 'mostly_unused'), (2, 'a_tenth')) as sizes (item_key, dataset_id)
      - input: ref('int_dataset_snapshots')
        format: sql
        rows: |
          select
            'us' as region, 'p' as project_id, dataset_id,
            if(is_newest, timestamp '9999-01-01', timestamp '2025-06-01') as valid_to, 2 as table_count,
            0 as copy_count, 0 as deleted_gib, 1000 as active_logical_gib, 0 as long_term_logical_gib,
            physical as active_physical_gib, 0 as long_term_physical_gib, 0 as time_travel_gib
          from (values
            ('a_tenth', true, 450), ('nearly', true, 451), ('always', false, 100), ('always', true, 200),
            ('not_always', false, 475), ('not_always', true, 200), ('once_unknown', false, null),
            ('once_unknown', true, 200), ('now_unknown', false, 200), ('now_unknown', true, null),
            ('back', true, 600), ('stays', true, 550), ('flat_rate', true, 200), ('mostly_unused', true, 200)
          ) as sizes (dataset_id, is_newest, physical)
      - input: ref('int_current_datasets')
        format: sql
        rows: |
          select
            'us' as region, 'p' as project_id, dataset_id, timestamp '2025-06-01' as snapshot_time, true as is_recent,
            if(dataset_id in ('back', 'stays'), 'physical', 'logical') as billing_model, '' as model_note,
            null as other_model_day, 168 as time_travel_hours, true as is_window_assumed,
            dataset_id in ('flat_rate', 'back') as has_flat_rate, 0.02 as active_logical_price,
            null as long_term_logical_price, 0.04 as active_physical_price, null as long_term_physical_price
          from unnest([
            'a_tenth', 'nearly', 'always', 'not_always', 'once_unknown', 'now_unknown', 'back', 'stays', 'flat_rate',
            'mostly_unused'
          ]) as datasets (dataset_id)
    expect:
      format: csv
      rows: |
        dataset_id,best_model,snapshot_count,logical_cost,physical_cost
        a_tenth,physical,1,20,18
        nearly,logical,1,20,18.04
        always,physical,2,20,8
        not_always,logical,2,20,8
        once_unknown,physical,1,20,8
        now_unknown,logical,1,20,
        back,logical,1,20,24
        stays,physical,1,20,22
        flat_rate,logical,1,20,8
        mostly_unused,logical,1,2,4

  - name: an_unknown_size_is_null_and_a_dropped_table_is_billed_only_physically
    model: int_table_sizes
    given:
      - {input: "ref('int_snapshot_repeats')", rows: []}
      - input: ref('int_table_storage_records')
        format: csv
        rows: |
          table_schema,table_name,managed_table_type,is_deleted,total_logical_bytes,active_logical_bytes,active_physical_bytes,long_term_physical_bytes,fail_safe_physical_bytes
          d,whole,,false,4294967296,1073741824,1073741824,2147483648,536870912
          d,dropped,,true,4294967296,1073741824,1073741824,2147483648,536870912
          d,total_only,,false,4294967296,,,,
          d,no_fail_safe,,false,4294967296,1073741824,1073741824,0,
          d,compressed_to_nothing,,false,4294967296,1073741824,0,0,0
          d,iceberg,BIGLAKE,false,4294967296,1073741824,1073741824,0,0
          _session,temporary,,false,4294967296,1073741824,1073741824,0,0
    expect:
      format: csv
      rows: |
        table_id,active_logical_gib,long_term_logical_gib,active_physical_gib,long_term_physical_gib
        whole,1,3,1.5,2
        dropped,0,0,3.5,0
        total_only,,,,
        no_fail_safe,1,3,,0
        compressed_to_nothing,1,3,,

  - name: a_datasets_labels_are_read_from_its_newest_options
    model: int_dataset_labels
    given:
      - {input: "ref('int_snapshot_repeats')", rows: []}
      - input: ref('int_storage_snapshots')
        rows: [{snapshot_key: 1, valid_to: 9999-01-01}, {snapshot_key: 2, valid_to: 2025-01-01}]
      - input: ref('int_schemata_option_records')
        rows:
          - {snapshot_key: 1, schema_name: app, option_name: labels, option_value: '[STRUCT("tier", "a"), STRUCT("team", "b")]'}
          - {snapshot_key: 2, schema_name: old, option_name: labels, option_value: '[STRUCT("team", "c")]'}
    expect:
      rows: [{dataset_id: app, labels: "[{key: tier, value: a}, {key: team, value: b}]"}]
