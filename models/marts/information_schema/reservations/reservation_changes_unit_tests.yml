unit_tests:
  - &deleted
    name: a_deleted_reservations_changes_stay_41_days
    model: reservation_changes
    overrides: {vars: {slotbook_as_of: "2025-06-15", slotbook_retention_days: 180}}
    given:
      - input: ref('current_admin_project')
        format: csv
        rows: |
          project_id,project_number
          admin,77
      - input: ref('int_reservation_changes')
        format: csv
        rows: |
          project_id,reservation_name,is_snapshot,change_timestamp,deletion_time
          admin,alive,false,2020-01-01,
          admin,deleted_41_days_ago,false,2020-01-01,2025-05-05 00:00:00
          admin,deleted_earlier,false,2020-01-01,2025-05-04 23:59:59
          admin,snapshot,true,2025-06-01,
          admin,after_the_clock,false,2025-06-16,
    expect:
      format: csv
      rows: |
        reservation_name
        alive
        deleted_41_days_ago

  - <<: *deleted
    name: a_shorter_retention_of_jobs_leaves_those_41_days
    overrides: {vars: {slotbook_as_of: "2025-06-15", slotbook_retention_days: 14}}
