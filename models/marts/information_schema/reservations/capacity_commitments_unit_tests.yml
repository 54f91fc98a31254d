unit_tests:
  - name: a_failed_commitment_is_not_current
    model: capacity_commitments
    overrides: {vars: {slotbook_as_of: "2025-06-15"}}
    given:
      - input: ref('current_admin_project')
        format: csv
        rows: |
          project_id,project_number
          admin,77
      - input: ref('int_commitment_changes')
        format: csv
        rows: |
          project_id,capacity_commitment_id,state,valid_from,valid_to
          admin,1,PENDING,2025-06-01,9999-01-01
          admin,2,FAILED,2025-06-01,9999-01-01
    expect:
      format: csv
      rows: |
        capacity_commitment_id
        1
