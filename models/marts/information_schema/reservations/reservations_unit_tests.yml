unit_tests:
  - name: reservations_are_the_current_projects_as_of_the_clock
    model: reservations
    overrides: {vars: {slotbook_as_of: "2025-06-15"}}
    given:
      - input: ref('current_admin_project')
        format: csv
        rows: |
          project_id,project_number
          admin,77
      - input: ref('int_reservation_changes')
        format: csv
        rows: |
          region,project_id,reservation_name,action,slot_capacity,edition,valid_from,valid_to
          us,admin,etl,CREATE,100,ENTERPRISE,2025-06-01,2025-06-15
          us,admin,etl,UPDATE,200,ENTERPRISE,2025-06-15,2025-06-20
          us,admin,etl,UPDATE,300,ENTERPRISE,2025-06-20,9999-01-01
          us,admin,gone,DELETE,100,ENTERPRISE,2025-06-02,9999-01-01
          us,other,theirs,CREATE,100,ENTERPRISE,2025-06-01,9999-01-01
    expect:
      format: csv
      rows: |
        reservation_name,slot_capacity,project_number
        etl,200,77
