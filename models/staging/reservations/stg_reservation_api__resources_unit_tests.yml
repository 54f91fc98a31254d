unit_tests:
  - name: the_api_leaves_out_zeros_and_may_number_its_enums
    model: stg_reservation_api__resources
    given:
      - input: source('archive', 'reservation_resources')
        format: sql
        rows: |
          select
            1 as batch, 1 as file, position, record, 'us' as default_region, cast(null as string) as default_project,
            cast(null as timestamp) as valid_from, cast('2025-07-01' as timestamp) as loaded_at
          from (values
            (1, '{"name": "projects/example.com:admin/locations/US/reservations/etl", "edition": 3, "scalingMode":
              1, "autoscale": {"maxSlots": "50"}, "updateTime": "2025-06-01T00:00:00Z"}'),
            (2, '{"name": "projects/example.com:admin/locations/US/reservations/bi", "edition": "STANDARD",
              "slot_capacity": 100, "autoscale": {"max_slots": 200}}')
          ) as records (position, record)
    expect:
      format: csv
      rows: |
        project_id,region,reservation_name,edition,scaling_mode,slot_capacity,autoscale,change_timestamp
        example.com:admin,us,etl,ENTERPRISE_PLUS,AUTOSCALE_ONLY,0,"{current_slots: 0, max_slots: 50}",2025-06-01
        example.com:admin,us,bi,STANDARD,,100,"{current_slots: 0, max_slots: 200}",2025-07-01

  - name: a_resources_name_tells_its_type
    model: stg_reservation_api__resources
    given:
      - input: source('archive', 'reservation_resources')
        format: sql
        rows: |
          select
            1 as batch, 1 as file, position, record, 'us' as default_region, cast(null as string) as default_project,
            cast(null as timestamp) as valid_from, cast('2025-07-01' as timestamp) as loaded_at
          from (values
            (1, '{"name": "projects/example.com:admin/locations/US/reservations/none/assignments/7", "assignee":
              "folders/2", "jobType": 1, "state": 2}'),
            (2, '{"name": "projects/example.com:admin/locations/US/capacityCommitments/8", "plan": 10,
              "renewalPlan": 0, "state": "PENDING"}')
          ) as records (position, record)
    expect:
      format: csv
      rows: |
        resource_type,assignment_id,assignee_type,assignee_number,job_type,state,commitment_plan,renewal_plan
        assignments,7,folder,2,PIPELINE,ACTIVE,,
        commitments,,,,,PENDING,THREE_YEAR,
