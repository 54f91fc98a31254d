unit_tests:
  - name: copies_of_a_minute_merge
    model: int_reservation_minutes
    given:
      - input: ref('int_reservation_minute_records')
        format: csv
        rows: |
          region,project_id,reservation_name,period_start,record_key,completeness,edition,period_autoscale_slot_seconds,autoscale
          us,admin,etl,2025-06-01,1,0,ENTERPRISE,500,
          us,admin,etl,2025-06-01,2,4,,3000,"{current_slots: 50, max_slots: 100}"
          europe-west2,admin,etl,2025-06-01,3,0,,,
    expect:
      format: csv
      rows: |
        reservation_id,edition,period_autoscale_slot_seconds,autoscale
        admin:US.etl,ENTERPRISE,3000,"{current_slots: 50, max_slots: 100}"
        admin:europe-west2.etl,,,
