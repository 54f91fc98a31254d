unit_tests:
  - name: a_preview_is_select_star_from_one_table_with_a_limit_however_it_is_written
    model: int_finding_paid_preview
    given:
      - input: ref('int_job_work')
        format: sql
        rows: |
          select
            *, 'my-p' as project_id, 'SELECT' as statement_type, 'on_demand' as pricing_model, 1 as billed_bytes,
            1 as slot_ms, cast(null as string) as error_reason, false as is_unfinished, false as is_query_truncated,
            [{'project_id': 'my-p', 'dataset_id': 'd', 'table_id': 't'}] as referenced_tables,
            {'project_id': 'my-p', 'dataset_id': '_results', 'table_id': 'anon1'} as destination_table
          from (values
            (1, 'SELECT * FROM d.t LIMIT 10'),
            (2, '/* where */ sElEcT*from`my-p.d.t`-- join' || chr(13) || chr(10) || chr(9) || 'LiMiT 5 ; # order by'),
            (3, 'select x . * from my-p.d.t as x limit 10 offset 20'),
            (4, 'SELECT /* all */ * EXCEPT (a, `b`) FROM `my-p`.`d`.t x LIMIT @n'),
            (5, 'SELECT * FROM [my-p:d.t] LIMIT 1000'),
            (6, 'FROM t |> LIMIT 10'),
            (20, 'SELECT * FROM d.t'),
            (21, 'SELECT * FROM d.t -- LIMIT 10'),
            (22, 'SELECT * FROM d.t WHERE a LIMIT 10'),
            (23, 'SELECT * FROM d.t JOIN d.t USING (a) LIMIT 10'),
            (24, 'SELECT * FROM d.t, UNNEST(a) LIMIT 10'),
            (25, 'SELECT * FROM d.t ORDER BY a LIMIT 10'),
            (26, 'SELECT * FROM d.t TABLESAMPLE SYSTEM (1 PERCENT) LIMIT 10'),
            (27, 'SELECT * FROM d.t FOR SYSTEM_TIME AS OF @t LIMIT 10'),
            (28, 'SELECT DISTINCT * FROM d.t LIMIT 10'),
            (29, 'SELECT * REPLACE (1 AS a) FROM d.t LIMIT 10'),
            (30, 'SELECT COUNT(*) FROM d.t LIMIT 10'),
            (31, 'SELECT *, ''SELECT * FROM d.t LIMIT 10'' FROM d.t'),
            (32, 'SELECT * FROM d.t LIMIT 10; SELECT 1'),
            (33, 'SELECT * FROM d.view_of_t LIMIT 10'),
            (34, 'SELECT * FROM mirror.d.t LIMIT 10'),
            (35, '-- SELECT * FROM d.t LIMIT 10' || chr(10) || 'SELECT a FROM d.t'),
            (36, null)
          ) as jobs (job_key, query)
    expect:
      format: csv
      rows: |
        job_key,subject,kind,share
        1,my-p.d.t,exact,1
        2,my-p.d.t,exact,1
        3,my-p.d.t,exact,1
        4,my-p.d.t,exact,1
        5,my-p.d.t,exact,1
        6,my-p.d.t,exact,1

  - name: a_preview_is_paid_for_writes_no_table_and_is_exact_only_of_a_known_table
    model: int_finding_paid_preview
    given:
      - input: ref('int_job_work')
        rows:
          - &preview
            job_key: 1
            project_id: p
            statement_type: SELECT
            pricing_model: on_demand
            billed_bytes: 2199023255552
            is_unfinished: false
            query: SELECT * FROM d.t LIMIT 10
          - <<: *preview
            job_key: 2
            pricing_model: capacity
            slot_ms: 5
            query: SELECT * FROM `example.com:p.d.t` LIMIT 10
            referenced_tables: "[{project_id: example.com:p, dataset_id: d, table_id: t}]"
          - {<<: *preview, job_key: 3, destination_table: "{project_id: p, dataset_id: d, table_id: sample}"}
          - {<<: *preview, job_key: 4, is_query_truncated: true}
          - {<<: *preview, job_key: 5, pricing_model: free}
          - {<<: *preview, job_key: 6, error_reason: stopped}
          - {<<: *preview, job_key: 7, query: SELECT * FROM `d.t_*` LIMIT 10}
          - {<<: *preview, job_key: 8, query: SELECT * FROM `region-us`.INFORMATION_SCHEMA.JOBS LIMIT 10}
          - {<<: *preview, job_key: 9, query: SELECT * FROM _SESSION.t LIMIT 10}
          - <<: *preview
            job_key: 10
            referenced_tables: "[{project_id: p, dataset_id: d, table_id: t}, {project_id: p, dataset_id: d, table_id: u}]"
    expect:
      rows:
        - {job_key: 1, subject: p.d.t, kind: ceiling}
        - {job_key: 2, subject: "example.com:p.d.t", kind: exact}

  - name: failures_cost_slots_in_a_reservation_and_on_demand_only_when_cancelled
    model: int_finding_failed_work
    given:
      - input: ref('int_job_work')
        format: csv
        rows: |
          job_key,user_email,pricing_model,error_reason,slot_ms,billed_bytes,is_script,dbt_model,destination_table
          1,a@x,capacity,resourcesExceeded,9,,false,,"{project_id: p, dataset_id: d, table_id: t$2025}"
          2,a@x,capacity,stopped,9,,false,model.m,"{project_id: p, dataset_id: d, table_id: t}"
          3,,on_demand,stopped,9,9,false,,"{project_id: p, dataset_id: _results, table_id: anon}"
          4,a@x,free,resourcesExceeded,9,9,false,,
          5,a@x,capacity,invalidQuery,0,,false,,
          6,a@x,on_demand,stopped,9,0,false,,
          7,a@x,on_demand,invalidQuery,9,9,true,,
          8,a@x,capacity,,9,9,false,,
    expect:
      format: csv
      rows: |
        job_key,subject,kind,share
        1,a@x on p.d.t,exact,1
        2,a@x on model.m,exact,1
        3,an unknown user,ceiling,1

  - name: a_failure_is_counted_with_others_of_its_user_and_reason
    model: int_finding_failed_work
    given:
      - input: ref('int_job_work')
        format: csv
        rows: |
          job_key,user_email,pricing_model,error_reason,slot_ms,is_script
          1,a@x,capacity,responseTooLarge,288000000,false
          2,a@x,capacity,novel,1500,false
          3,b@x,capacity,novel,1500,false
    expect:
      rows:
        - evidence: >-
            The latest failed with responseTooLarge after 80.0 slot-hours. Over all history, that is how 1 of these 2
            jobs ended. A run that succeeds in its place uses slots too.
          fix: Write the result to a destination table or use EXPORT DATA, or return fewer rows and columns.
        - evidence: >-
            The latest failed with novel after 1.5 slot-seconds. Over all history, that is how 1 of these 2 jobs ended.
            A run that succeeds in its place uses slots too.
          fix: &read_it Read the error with slotbook job, mend its cause, and stop retries of a job that cannot succeed.
        - evidence: The latest failed with novel after 1.5 slot-seconds. A run that succeeds in its place uses slots too.
          fix: *read_it
