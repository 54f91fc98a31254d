unit_tests:
  - name: usage_is_split_by_model_and_age_from_whichever_columns_were_exported
    model: int_metered_storage
    given:
      - input: ref('int_storage_usage')
        rows:
          - {table_name: changed, logical_usage: 10, billable_total_logical_usage: 10, billable_active_logical_usage: 4,
             physical_usage: 3, billable_total_physical_usage: 3, billable_long_term_physical_usage: 1}
          - {table_name: total_only, logical_usage: 10, billable_total_logical_usage: 10, physical_usage: 0}
          - {table_name: other_model, logical_usage: 0, billable_total_logical_usage: 0,
             billable_active_logical_usage: 0, physical_usage: 0}
    expect:
      format: csv
      rows: |
        table_name,billing_model,active_mib_seconds,long_term_mib_seconds,estimate_reason,unpriced_reason
        changed,logical,4,6,,
        changed,physical,2,1,,
        total_only,logical,10,0,few_columns,
        other_model,logical,0,0,,no_size

  - name: a_dataset_is_estimated_where_the_timeline_is_silent_with_the_settings_of_that_day
    model: int_estimated_datasets
    given:
      - {input: "ref('int_snapshot_repeats')", rows: []}
      - input: ref('int_storage_calendar')
        format: csv
        rows: |
          billing_date,midday,has_begun
          2025-06-01,2025-06-01 19:00:00,true
          2025-06-02,2025-06-02 19:00:00,true
          2025-06-03,2025-06-03 19:00:00,false
      - input: ref('int_storage_snapshots')
        format: csv
        rows: |
          snapshot_key,view_name,region,project_id,valid_from,valid_to
          1,TABLE_STORAGE,us,with_options,1900-01-01,9999-01-01
          2,SCHEMATA_OPTIONS,us,with_options,1900-01-01,2025-06-02
          3,SCHEMATA_OPTIONS,us,with_options,2025-06-02,9999-01-01
          4,TABLE_STORAGE,us,with_usage,1900-01-01,9999-01-01
      - input: ref('int_table_storage_records')
        format: csv
        rows: |
          snapshot_key,table_schema
          1,option_removed
          4,metered
          4,left_out
      - input: ref('int_schemata_option_records')
        format: csv
        rows: |
          snapshot_key,schema_name,billing_model,time_travel_hours
          2,option_removed,physical,
          2,option_removed,,48
      - input: ref('int_dataset_usage_days')
        rows: [{region: us, project_id: with_usage, table_schema: metered, usage_date: "2025-06-01", billing_model: physical}]
    expect:
      format: csv
      rows: |
        table_schema,billing_date,billing_model,is_model_assumed,time_travel_hours,is_day_metered
        option_removed,2025-06-01,physical,false,48,false
        option_removed,2025-06-02,logical,false,168,false
        metered,2025-06-02,physical,false,168,false
        left_out,2025-06-01,logical,true,168,true
        left_out,2025-06-02,logical,true,168,false

  - name: an_estimate_has_fail_safe_and_dropped_tables_on_physical_billing_only
    description: A day of 1,048,576 seconds makes MiB-seconds equal bytes.
    model: int_estimated_storage
    given:
      - {input: "ref('int_snapshot_repeats')", rows: []}
      - input: ref('int_estimated_datasets')
        format: sql
        rows: |
          select
            1 as snapshot_key, billing_model as table_schema, billing_model, date '2025-06-10' as billing_date,
            timestamp '2025-06-10 19:00:00' as midday, timestamp '2025-06-11 07:00:00' as day_end,
            1048576 as day_seconds, false as is_day_metered, false as is_model_assumed, 48 as time_travel_hours
          from (values ('logical'), ('physical')) as models (billing_model)
      - input: ref('int_table_storage_records')
        format: sql
        rows: |
          select
            1 as batch, 1 as file, 1 as position, cast(null as string) as problem, 1 as snapshot_key, 'us' as region,
            'p' as project_id, timestamp '2025-06-12' as snapshot_time, table_schema, table_name, table_type,
            cast(created as timestamp) as creation_time, dropped is not null as is_deleted,
            cast(dropped as timestamp) as table_deletion_time,
            300 as total_logical_bytes, 100 as active_logical_bytes, 200 as long_term_logical_bytes,
            30 as total_physical_bytes, 10 as active_physical_bytes, 20 as long_term_physical_bytes,
            4 as fail_safe_physical_bytes
          from (values
            ('logical', 'live', 'BASE TABLE', '2025-06-11 06:00:00', null),
            ('logical', 'not_yet_created', 'BASE TABLE', '2025-06-11 07:00:00', null),
            ('logical', 'dropped', 'BASE TABLE', null, '2025-06-10'),
            ('logical', 'dropped_later', 'BASE TABLE', null, '2025-06-11'),
            ('logical', 'copy', 'CLONE', null, null),
            ('physical', 'live', 'MATERIALIZED VIEW', null, null),
            ('physical', 'in_fail_safe', 'BASE TABLE', null, '2025-06-01 20:00:00'),
            ('physical', 'past_fail_safe', 'BASE TABLE', null, '2025-06-01 18:00:00')
          ) as stored (table_schema, table_name, table_type, created, dropped)
    expect:
      format: csv
      rows: |
        billing_model,table_name,active_mib_seconds,long_term_mib_seconds,estimate_reason,unpriced_reason
        logical,live,100,200,snapshot,
        logical,dropped_later,100,200,snapshot,
        logical,copy,,,snapshot,clone_or_snapshot
        physical,live,14,20,snapshot,
        physical,in_fail_safe,34,0,snapshot,

  - name: the_calendar_has_whole_months_with_their_clock_changes_and_begun_days_end_at_the_clock
    description: March 2025 has 743 hours.
    model: int_storage_calendar
    overrides: {vars: {slotbook_as_of: "2025-03-11 06:00:00"}}
    given:
      - {input: "ref('int_storage_sightings')", rows: [{view_name: TABLE_STORAGE, seen_at: "2025-03-05"}]}
      - {input: "ref('int_project_regions')", rows: []}
      - {input: "ref('int_dataset_usage_days')", rows: []}
      - {input: "ref('billed_months')", rows: [{invoice_month: "2025-03"}]}
    expect:
      format: csv
      rows: |
        billing_date,day_seconds,month_seconds,has_begun
        2025-03-01,86400,2674800,true
        2025-03-02,86400,2674800,true
        2025-03-03,86400,2674800,true
        2025-03-04,86400,2674800,true
        2025-03-05,86400,2674800,true
        2025-03-06,86400,2674800,true
        2025-03-07,86400,2674800,true
        2025-03-08,86400,2674800,true
        2025-03-09,82800,2674800,true
        2025-03-10,86400,2674800,true
        2025-03-11,86400,2674800,false
        2025-03-12,86400,2674800,false
        2025-03-13,86400,2674800,false
        2025-03-14,86400,2674800,false
        2025-03-15,86400,2674800,false
        2025-03-16,86400,2674800,false
        2025-03-17,86400,2674800,false
        2025-03-18,86400,2674800,false
        2025-03-19,86400,2674800,false
        2025-03-20,86400,2674800,false
        2025-03-21,86400,2674800,false
        2025-03-22,86400,2674800,false
        2025-03-23,86400,2674800,false
        2025-03-24,86400,2674800,false
        2025-03-25,86400,2674800,false
        2025-03-26,86400,2674800,false
        2025-03-27,86400,2674800,false
        2025-03-28,86400,2674800,false
        2025-03-29,86400,2674800,false
        2025-03-30,86400,2674800,false
        2025-03-31,86400,2674800,false

  - name: a_dataset_is_billed_by_the_model_that_shows_usage
    model: int_dataset_usage_days
    given:
      - input: ref('int_storage_usage')
        format: csv
        rows: |
          table_schema,usage_date,logical_usage,physical_usage
          sales,2025-06-01,5,0
          sales,2025-06-01,0,0
          sales,2025-06-02,0,3
          empty,2025-06-01,0,0
    expect:
      format: csv
      rows: |
        table_schema,usage_date,billing_model
        sales,2025-06-01,logical
        sales,2025-06-02,physical
        empty,2025-06-01,
