unit_tests:
  - name: changes_and_snapshots_make_one_history
    model: int_assignment_changes
    given:
      - input: ref('stg_exports__assignments')
        format: sql
        rows: |
          select
            batch, 1 as file, 1 as position, cast(moment as timestamp) as observed_time,
            cast(null as timestamp) as creation_time, 'us' as region, 'admin' as project_id, 1 as project_number,
            '7' as assignment_id, action is null as is_snapshot, cast(action as string) as action,
            cast(moment as timestamp) as change_timestamp, cast(user_email as string) as user_email, reservation_name,
            'x' as ddl, 'QUERY' as job_type, 'a' as assignee_id, 2 as assignee_number, 'project' as assignee_type,
            'ACTIVE' as state, cast(null as string) as principal,
            'assignments' as resource_type, cast(null as string) as problem
          from (values
            (1, '2025-06-02 10:00:00.250', 'UPDATE', 'cut_by_bq', null),
            (2, '2025-06-02 10:00:00', 'UPDATE', 'cut_by_bq', null),
            (1, '2025-06-03', 'UPDATE', 'loaded_twice', null),
            (2, '2025-06-03', 'UPDATE', 'loaded_twice', 'google'),
            (1, '2025-06-04', 'DELETE', 'same_second', null),
            (1, '2025-06-04', 'UPDATE', 'same_second', null)
          ) as changes (batch, moment, action, reservation_name, user_email)
      - input: ref('stg_reservation_api__resources')
        format: sql
        rows: |
          select
            batch, 1 as file, 1 as position, cast(moment as timestamp) as observed_time,
            cast(null as timestamp) as creation_time, 'us' as region, 'admin' as project_id, 1 as project_number,
            '7' as assignment_id, action is null as is_snapshot, cast(action as string) as action,
            cast(moment as timestamp) as change_timestamp, cast(user_email as string) as user_email, reservation_name,
            'x' as ddl, 'QUERY' as job_type, 'a' as assignee_id, 2 as assignee_number, 'project' as assignee_type,
            'ACTIVE' as state, cast(null as string) as principal,
            'assignments' as resource_type, cast(null as string) as problem
          from (values
            (3, '2025-06-01', null, 'none', null)
          ) as changes (batch, moment, action, reservation_name, user_email)
    expect:
      format: csv
      rows: |
        reservation_id,action,user_email,valid_from,valid_to,deletion_time
        ,,,1900-01-01,2025-06-02 10:00:00.250,2025-06-04
        admin:US.cut_by_bq,UPDATE,,2025-06-02 10:00:00.250,2025-06-03,2025-06-04
        admin:US.loaded_twice,UPDATE,google,2025-06-03,2025-06-04,2025-06-04
        admin:US.same_second,UPDATE,,2025-06-04,2025-06-04,2025-06-04
        admin:US.same_second,DELETE,,2025-06-04,9999-01-01,2025-06-04
