unit_tests:
  - name: a_table_takes_its_place_and_time_from_the_load_where_it_lacks_them
    model: stg_exports__table_storage
    given:
      - input: source('archive', 'table_storage_exports')
        format: sql
        rows: |
          select
            1 as batch, 1 as file, position, record, 'us' as default_region, 'flag' as default_project,
            cast(valid_from as timestamp) as valid_from, cast('2025-07-01' as timestamp) as loaded_at
          from (values
            (1, null, '{"table_schema": "NA", "table_name": "t", "total_rows": "5", "region": "region-EU"}'),
            (2, '2025-06-01', '{"table_catalog": "own", "table_schema": "d", "table_name": "t", "total_rows": "NA"}'),
            (3, null, '{"table_schema": "d", "table_name": ""}'),
            (4, null, '{"table_schema": "d", "table_name": "t", "total_rows": "1.5"}'),
            (5, null, '{"table_schema": "d", "table_name": "t", "active_logical_bytes": -1}')
          ) as records (position, valid_from, record)
    expect:
      format: csv
      rows: |
        position,snapshot_time,region,project_id,table_schema,total_rows,problem
        1,2025-07-01,eu,flag,NA,5,
        2,2025-06-01,us,own,d,,
        3,2025-07-01,us,flag,d,,it has no table_name
        4,2025-07-01,us,flag,d,,total_rows is not an integer: 1.5
        5,2025-07-01,us,flag,d,,active_logical_bytes is not between 0 and 10^17: -1

  - name: a_usage_date_may_be_a_midnight_or_an_epoch_count_but_not_ambiguous
    model: stg_exports__storage_usage
    given:
      - input: source('archive', 'storage_usage_exports')
        format: sql
        rows: |
          select
            1 as batch, 1 as file, position, 'us' as default_region, 'p' as default_project,
            '{"table_schema": "d", "table_name": "t", "usage_date": ' || written || '}' as record,
            cast(null as timestamp) as valid_from, cast('2025-07-01' as timestamp) as loaded_at
          from (values
            (1, '"2025-06-10"'), (2, '"2025-06-10T00:00:00+09:00"'), (3, '1749513600000'), (4, '"06/10/2025"'),
            (5, 'null')
          ) as records (position, written)
    expect:
      format: csv
      rows: |
        position,usage_date,problem
        1,2025-06-10,
        2,2025-06-10,
        3,2025-06-10,
        4,,"usage_date is not a date like 2025-06-01, from 2010 to 2099: 06/10/2025"
        5,,it has no usage_date

  - name: the_options_that_decide_the_bill_are_read_with_or_without_quotes
    model: stg_exports__schemata_options
    given:
      - input: source('archive', 'schemata_option_exports')
        format: sql
        rows: |
          select
            1 as batch, 1 as file, position, 'us' as default_region, 'p' as default_project,
            '{"schema_name": "d", "option_name": "' || name || '", "option_value": "' || written || '"}' as record,
            cast(null as timestamp) as valid_from, cast('2025-07-01' as timestamp) as loaded_at
          from (values
            (1, 'storage_billing_model', 'PHYSICAL'), (2, 'storage_billing_model', '\"LOGICAL\"'),
            (3, 'storage_billing_model', 'cheap'), (4, 'max_time_travel_hours', '48'),
            (5, 'max_time_travel_hours', '24'), (6, 'description', 'physical')
          ) as records (position, name, written)
    expect:
      format: csv
      rows: |
        position,billing_model,time_travel_hours,problem
        1,physical,,
        2,logical,,
        3,cheap,,storage_billing_model is not LOGICAL or PHYSICAL: cheap
        4,,48,
        5,,24,max_time_travel_hours is not between 48 and 168: 24
        6,,,
