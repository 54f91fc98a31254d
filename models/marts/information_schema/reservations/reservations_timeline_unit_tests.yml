unit_tests:
  - name: old_minutes_remain_only_where_the_reservation_changed
    model: reservations_timeline
    overrides: {vars: {slotbook_as_of: "2025-06-15"}}
    given:
      - input: ref('current_admin_project')
        format: csv
        rows: |
          project_id,project_number
          admin,77
      - input: ref('int_reservation_minutes')
        format: csv
        rows: |
          region,project_id,reservation_name,period_start
          us,admin,etl,2024-01-01 10:00:00
          us,admin,etl,2024-01-01 10:01:00
          us,admin,etl,2025-06-15 00:00:00
          us,admin,etl,2025-06-15 00:01:00
      - input: ref('int_reservation_changes')
        format: csv
        rows: |
          region,project_id,reservation_name,is_snapshot,change_timestamp
          us,admin,etl,false,2024-01-01 10:01:10
          us,admin,etl,false,2024-01-01 10:01:20
    expect:
      format: csv
      rows: |
        period_start
        2024-01-01 10:01:00
        2025-06-15 00:00:00
