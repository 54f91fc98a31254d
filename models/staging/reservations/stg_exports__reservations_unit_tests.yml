unit_tests:
  - name: a_row_without_a_change_time_is_a_snapshot
    model: stg_exports__reservations
    given:
      - input: source('archive', 'reservation_exports')
        format: sql
        rows: |
          select
            1 as batch, 1 as file, position, record, 'us' as default_region, 'admin' as default_project,
            cast(null as timestamp) as valid_from, cast('2025-07-01' as timestamp) as loaded_at
          from (values
            (1, '{"reservation_name": "etl", "change_timestamp": "2025-06-01T02:00:00+02:00", "action":
              "create"}'),
            (2, '{"reservation_name": "etl"}'),
            (3, '{"reservation_name": "etl", "action": "DELETE"}')
          ) as records (position, record)
    expect:
      format: csv
      rows: |
        position,is_snapshot,change_timestamp,action,problem
        1,false,2025-06-01,CREATE,
        2,true,2025-07-01,,
        3,true,2025-07-01,DELETE,it has an action but no change_timestamp
