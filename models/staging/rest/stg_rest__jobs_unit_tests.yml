unit_tests:
  - name: a_resource_becomes_an_event_and_flags_fill_in_only_what_it_lacks
    model: stg_rest__jobs
    given:
      - input: source('archive', 'rest_jobs')
        format: sql
        rows: |
          select 1 as batch, 1 as file, position, record, 'eu' as default_region, 'flag' as default_project
          from (values
            (1, '{"jobReference": {"projectId": "own", "location": "US"}, "configuration": {"query": {}},
              "statistics": {"reservation_id": "unreserved", "query": {"totalSlotMs": "9007199254740993"}}}'),
            (2, '{"jobReference": {}, "user_email": "etl@example.com", "statistics": {"extract": {}, "query": {}}}'),
            (3, '{"jobReference": {}, "statistics": {"totalSlotMs": "1.5"}}')
          ) as records (position, record)
    expect:
      format: csv
      rows: |
        position,region,project_id,job_type,priority,reservation_id,total_slot_ms,is_redacted,problem
        1,US,own,QUERY,INTERACTIVE,,9007199254740993,false,
        2,eu,flag,EXTRACT,,,,false,
        3,eu,flag,,,,,true,total_slot_ms is not an integer: 1.5
