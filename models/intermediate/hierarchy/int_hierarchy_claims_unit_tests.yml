unit_tests:
  - name: a_project_named_by_number_takes_its_id_from_another_record
    model: int_hierarchy_claims
    given:
      - input: ref('stg_hierarchy__resources')
        format: sql
        rows: |
          select
            batch, file, 1 as position, cast(since as timestamp) as valid_from, split(lineage, ' ') as lineage,
            project_id, project_number, cast(null as string) as display_name, cast(null as string) as problem
          from (values
            (1, 1, null, 'projects/11 folders/2 organizations/9', null, 11),
            (2, 1, null, 'projects/a', 'a', 11)
          ) as resources (batch, file, since, lineage, project_id, project_number)
    expect:
      format: csv
      rows: |
        batch,resource,parent
        1,projects/a,folders/2
        1,folders/2,organizations/9
        2,projects/a,

  - name: an_undated_file_that_contradicts_the_store_is_set_aside_whole
    model: int_hierarchy_claims
    given:
      - input: ref('stg_hierarchy__resources')
        format: sql
        rows: |
          select
            batch, file, 1 as position, cast(since as timestamp) as valid_from, split(lineage, ' ') as lineage,
            project_id, project_number, cast(null as string) as display_name, cast(null as string) as problem
          from (values
            (1, 1, null, 'projects/a folders/1', 'a', 11),
            (2, 1, null, 'projects/a folders/2', 'a', 11),
            (2, 1, null, 'projects/b folders/2', 'b', 12),
            (3, 1, '2025-06-01', 'projects/a folders/2', 'a', 11),
            (4, 1, null, 'projects/a folders/1', 'a', 11)
          ) as resources (batch, file, since, lineage, project_id, project_number)
    expect:
      format: csv
      rows: |
        batch,resource,problem
        1,projects/a,
        2,projects/a,"it puts projects/a under folders/2, but the store has it under folders/1 for that time. If it moved, load the file by itself with --valid-from and the time from which it holds, or --valid-from now"
        2,projects/b,"it puts projects/a under folders/2, but the store has it under folders/1 for that time. If it moved, load the file by itself with --valid-from and the time from which it holds, or --valid-from now"
        3,projects/a,
        4,projects/a,

  - name: a_dated_placement_also_guards_the_time_before_it
    model: int_hierarchy_claims
    given:
      - input: ref('stg_hierarchy__resources')
        format: sql
        rows: |
          select
            batch, file, 1 as position, cast(since as timestamp) as valid_from, split(lineage, ' ') as lineage,
            project_id, project_number, cast(null as string) as display_name, cast(null as string) as problem
          from (values
            (1, 1, '2025-06-01', 'projects/a folders/1', 'a', 11),
            (2, 1, null, 'projects/a folders/2', 'a', 11),
            (3, 1, '2025-01-01', 'projects/a folders/2', 'a', 11)
          ) as resources (batch, file, since, lineage, project_id, project_number)
    expect:
      format: csv
      rows: |
        batch,problem
        1,
        2,"it puts projects/a under folders/2, but the store has it under folders/1 for that time. If it moved, load the file by itself with --valid-from and the time from which it holds, or --valid-from now"
        3,

  - name: files_of_one_load_that_disagree_are_both_set_aside
    model: int_hierarchy_claims
    given:
      - input: ref('stg_hierarchy__resources')
        format: sql
        rows: |
          select
            batch, file, 1 as position, cast(since as timestamp) as valid_from, split(lineage, ' ') as lineage,
            project_id, project_number, cast(null as string) as display_name, cast(null as string) as problem
          from (values
            (1, 1, null, 'projects/a folders/1', 'a', 11),
            (1, 2, null, 'projects/a folders/2', 'a', 11),
            (2, 1, null, 'projects/a folders/2', 'a', 11)
          ) as resources (batch, file, since, lineage, project_id, project_number)
    expect:
      format: csv
      rows: |
        batch,file,problem
        1,1,"it puts projects/a under folders/1, but the same load also puts it under folders/2 for that time. If it moved, load the file by itself with --valid-from and the time from which it holds, or --valid-from now"
        1,2,"it puts projects/a under folders/2, but the same load also puts it under folders/1 for that time. If it moved, load the file by itself with --valid-from and the time from which it holds, or --valid-from now"
        2,1,
