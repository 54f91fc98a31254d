unit_tests:
  - name: a_reservation_id_beats_the_flags
    model: stg_exports__reservation_minutes
    given:
      - input: source('archive', 'reservation_timeline_exports')
        format: sql
        rows: |
          select
            1 as batch, 1 as file, position, record, 'us' as default_region, 'flag' as default_project,
            cast(null as timestamp) as valid_from, cast('2025-07-01' as timestamp) as loaded_at
          from (values
            (1, '{"period_start": "2025-06-01 10:00:00 UTC", "reservation_id": "example.com:admin:EU.etl"}'),
            (2, '{"period_start": "2025-06-01 10:00:00 UTC", "reservation_id": "prod01"}'),
            (3, '{"period_start": "2025-06-01 10:00:00 UTC", "reservation_id": "admin:EU.etl",
              "is_creation_region": "false"}'),
            (4, '{"period_start": "2025-06-01 10:00:00 UTC", "reservation_name": "bi", "project_id": "own",
              "location": "Asia-East1"}')
          ) as records (position, record)
    expect:
      format: csv
      rows: |
        position,project_id,region,reservation_name,problem
        1,example.com:admin,eu,etl,
        2,flag,us,prod01,
        3,admin,us,etl,
        4,own,asia-east1,bi,

  - name: impossible_reservation_minutes_get_a_reason
    model: stg_exports__reservation_minutes
    given:
      - input: source('archive', 'reservation_timeline_exports')
        format: sql
        rows: |
          select
            1 as batch, 1 as file, position, record, 'us' as default_region, cast(null as string) as default_project,
            cast(null as timestamp) as valid_from, cast('2025-07-01' as timestamp) as loaded_at
          from (values
            (1, '{"period_start": "2025-06-01 10:00:00 UTC", "reservation_id": "a:US.r", "slot_capacity":
              "-100"}'),
            (2, '{"period_start": "2025-06-01 10:00:00 UTC", "reservation_id": "a:US.r", "autoscale":
              {"current_slots": "lots"}}'),
            (3, '{"period_start": "2025-06-01T10:00:30Z", "reservation_id": "a:US.r"}'),
            (4, '{"period_start": "2025-06-01 10:00:00 UTC", "reservation_id": "r"}'),
            (5, '{"period_start": "2025-06-01 10:00:00 UTC", "reservation_id": "a:US.r", "per_second_details":
              [{"start_time": "2025-06-01T10:01:00Z"}]}')
          ) as records (position, record)
    expect:
      format: csv
      rows: |
        position,problem
        1,slot_capacity is not between 0 and 10000000: -100
        2,autoscale.current_slots is not an integer: lots
        3,period_start is not a whole minute: 2025-06-01 10:00:30
        4,it does not name the admin project. Load the file with --project
        5,"per_second_details has a second outside its minute, or an impossible number of slots"
