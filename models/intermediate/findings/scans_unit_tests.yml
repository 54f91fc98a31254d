anchors:
  - &large_jobs
    input: ref('int_job_work')
    format: sql
    rows: |
      select
        job_key, 'on_demand' as pricing_model, cast(null as string) as dbt_model, 10737418240 as billed_bytes,
        case when job_key = 20 then 'stopped' end as error_reason, false as is_unfinished, job_key = 21 as is_script,
        {'project_id': 'p', 'dataset_id': 'd', 'table_id': 't$20250101'} as destination_table
      from generate_series(1, 22) as keys (job_key)

unit_tests:
  - name: scans_are_the_stages_that_read_tables_even_where_steps_are_missing
    model: int_table_scans
    given:
      - *large_jobs
      - input: ref('int_jobs')
        format: sql
        rows: |
          with stages as (
            select job_key, list({
              'id': id, 'name': name, 'input_stages': inputs, 'records_read': records_read,
              'records_written': records_written, 'slot_ms': 100,
              'steps': [{'kind': step[1], 'substeps': step[2:]} for step in steps]
            } order by id) as job_stages
            from (values
              (1, 0, 'S00: Input', [], 1000, 10, [
                ['READ', '$1:id, $2:note, $10:day, $11:key', 'FROM p.d.t AS x',
                  'WHERE and(like($10, ''$2 it''), not(is_null($11)))'],
                ['WRITE', '$1', 'TO __stage00_output']]),
              (1, 1, 'S01: Repartition', [], 10, 10, [['READ', '$1', 'FROM __stage00_output']]),
              (1, 2, 'S02: Join+', [1], 510, 5, [
                ['READ', '$20:id', 'FROM d.other'], ['READ', '$1', 'FROM __stage01_output'], ['JOIN']]),
              (2, 0, 'S00: Input', [], 1000, 10, []),
              (2, 1, 'S01: Aggregate+', [], 700, 10, []),
              (2, 2, 'S02: Repartition', [], 10, 10, []),
              (2, 3, 'S03: Output', [1, 2], 20, 20, []),
              (3, 0, 'S00: Output', [], 1000, 10, [['READ'], ['WRITE']]),
              (3, 1, 'S01: Join+', [], 10, 10, []),
              (4, 0, 'S00: Input', [], 1000, 10, [['READ', '$1:a, $2:b.c', 'FROM t'], ['FILTER', 'less($2, 5)']]),
              (5, 0, 'S00: Input', [], 1000, 10, [['READ', '$1:a', 'FROM t', 'WHERE $1'], ['AGGREGATE']]),
              (6, 0, 'S00: Input', [], 1000, 10, [['READ', '$1:a', 'FROM t'], ['LIMIT', '10']]),
              (7, 0, 'S00: Input', [], 1000, 10, [['READ', '$1:a', 'FROM external_$_0(SELECT ''a.b.c'')']]),
              (8, 0, 'S00: Input', [], 1000, 10, [['READ', '$1:a', 'FROM p._script1.t']]),
              (9, 0, 'S00: Input', [], 1000, 10, [['READ', '$1:a']]),
              (20, 0, 'S00: Input', [], 1000, 10, []),
              (21, 0, 'S00: Input', [], 1000, 10, []),
              (22, 0, 'S00: Input', [], 1000, 10, [])
            ) as stages (job_key, id, name, inputs, records_read, records_written, steps)
            group by job_key
          )
          select
            *, 'q' as project_id, 'SELECT' as statement_type, 'rest' as source, 500 as total_slot_ms,
            case when job_key = 22 then 10737418239 else 10737418240 end as total_bytes_billed,
            [{'project_id': 'p', 'dataset_id': 'd', 'table_id': 't'}] as referenced_tables,
            case when false then referenced_tables[1] end as destination_table,
            cast(null as struct(inserted_row_count int, updated_row_count int, deleted_row_count int)) as dml_statistics
          from stages
    expect:
      format: csv
      rows: |
        job_key,stage_name,table_name,read_rows,slot_share,has_filter,is_plain,is_cut_short,filter_columns
        1,S00: Input,p.d.t,1000,0.2,true,true,false,[day]
        1,S02: Join+,q.d.other,500,0.2,false,false,false,[]
        2,S00: Input,p.d.t,1000,0.2,false,false,true,[]
        2,S01: Aggregate+,p.d.t,700,0.2,false,false,true,[]
        3,S00: Output,p.d.t,1000,0.2,false,true,true,[]
        4,S00: Input,p.d.t,1000,0.2,true,true,false,[b.c]
        5,S00: Input,p.d.t,1000,0.2,true,false,false,[a]
        6,S00: Input,p.d.t,1000,0.2,false,false,false,[]
        7,S00: Input,,1000,0.2,false,true,false,[]
        8,S00: Input,,1000,0.2,false,true,false,[]
        9,S00: Input,p.d.t,1000,0.2,false,false,true,[]

  - name: an_empty_count_of_changed_rows_is_zero_only_in_rest
    model: int_table_scans
    given:
      - *large_jobs
      - input: ref('int_jobs')
        format: sql
        rows: |
          select
            job_key, source, 'p' as project_id, 'MERGE' as statement_type, 1 as total_slot_ms,
            10737418240 as total_bytes_billed,
            {'project_id': 'p', 'dataset_id': 'd', 'table_id': 't$20250101'} as destination_table,
            [destination_table] as referenced_tables,
            [{
              'id': 0, 'name': 'S00: Input', 'input_stages': cast([] as int[]), 'records_read': 9, 'records_written': 9,
              'slot_ms': 1, 'steps': [{'kind': 'READ', 'substeps': ['FROM p.d.t']}]
            }] as job_stages,
            case when counts is not null then {
              'inserted_row_count': counts[1], 'updated_row_count': counts[2], 'deleted_row_count': counts[3]
            } end as dml_statistics
          from (values
            (1, 'export', [1, 2, 4]), (2, 'rest', [null, 2]), (3, 'rest', []), (4, 'export', []), (5, 'rest', null)
          ) as jobs (job_key, source, counts)
    expect:
      format: csv
      rows: |
        job_key,target_table,changed_rows,referenced_table_count
        1,p.d.t,7,0
        2,p.d.t,2,0
        3,p.d.t,0,0
        4,p.d.t,,0
        5,p.d.t,,0

  - name: dml_is_unpruned_when_it_changes_under_a_hundredth_of_what_it_scans
    model: int_finding_unpruned_merge
    given:
      - input: ref('int_table_scans')
        format: csv
        rows: |
          job_key,statement_type,pricing_model,target_table,changed_rows,stage_name,table_name,read_rows,slot_share
          1,MERGE,on_demand,p.d.t,1000000,S00,p.d.t,900000000,0.1
          1,MERGE,on_demand,p.d.t,1000000,S01,p.d.new,100000000,0.1
          2,UPDATE,on_demand,p.d.t,10,S00,p.d.t,1000,
          3,DELETE,on_demand,,0,S00,p.d.u,1000,
          4,MERGE,on_demand,p.d.t,,S00,p.d.t,1000,
          5,INSERT,on_demand,p.d.t,1,S00,p.d.u,1000,
          6,UPDATE,capacity,p.d.t,1,S00,p.d.t,1000,0.25
          6,UPDATE,capacity,p.d.t,1,S01,p.d.t,1000,0.125
          7,UPDATE,capacity,p.d.t,1,S00,p.d.t,1000,
          8,DELETE,on_demand,p.d.t,0,S00,p.d.t,0,
    expect:
      format: csv
      rows: |
        job_key,subject,kind,share
        1,p.d.t,ceiling,0.999
        3,p.d.u,ceiling,1
        6,p.d.t,ceiling,0.375

  - name: a_merge_that_mostly_reads_its_source_is_told_to_filter_that
    model: int_finding_unpruned_merge
    given:
      - input: ref('int_table_scans')
        rows:
          - &merge
            job_key: 1
            statement_type: MERGE
            pricing_model: on_demand
            billed_bytes: 2199023255552
            target_table: p.d.t
            changed_rows: 5
            stage_name: S00
            table_name: p.d.t
            read_rows: 100
          - {<<: *merge, stage_name: S01, table_name: p.d.source, read_rows: 900}
    expect:
      rows:
        - evidence: >-
            The latest MERGE billed 2.00 TiB, read 1,000 rows from tables and changed 5 (0.5%). Its largest scan, of 900
            rows, is of the source p.d.source, which it may need whole. BigQuery reads whole partitions, so changes that
            are spread over many of them save less.
          fix: >-
            If only the new rows of p.d.source matter, read those with a constant filter on its partition column. A
            statement that acts on rows missing from the source, as with WHEN NOT MATCHED BY SOURCE, NOT IN or NOT
            EXISTS, needs the same filter on its target, or it deletes or changes every older row.

  - name: a_scan_has_a_share_only_where_a_filter_alone_drops_its_rows
    model: int_finding_unpruned_scan
    given:
      - input: ref('int_table_scans')
        format: sql
        rows: |
          select
            *, 'S' || table_name as stage_name, cast(gib as bigint) * 1073741824 as billed_bytes, 0.25 as slot_share,
            len(filter_columns) > 0 as has_filter, job_key = 12 as is_cut_short,
            case when job_key = 3 then 'capacity' else 'on_demand' end as pricing_model,
            case when job_key in (8, 9, 10, 14) then 2 else 1 end as referenced_table_count,
            min(written_rows / read_rows) over (partition by job_key) as least_kept_share
          from (values
            (1, 'p.d.t', 1024, 1000000000, 10000000, true, ['a']),
            (2, 'p.d.t', 1024, 1000, 100, true, ['a']),
            (3, 'p.d.t', 1024, 1000, 10, true, ['a']),
            (4, 'p.d.t', 100, 1000, 10, false, ['a']),
            (5, 'p.d.t', 99, 1000, 10, false, ['a']),
            (6, 'p.d.t', 1024, 1000, 10, false, []),
            (7, 'p.d.t', 1024, 1000, 10, false, ['_PARTITIONTIME']),
            -- A small table beside it counts as kept, a large one spoils the figure, and so does one not in the plan.
            (8, 'p.d.t', 1024, 1520, 20, true, ['a']),
            (8, 'p.d.small', 1024, 80, 80, true, []),
            (9, 'p.d.t', 1024, 600, 1, true, ['a']),
            (9, 'p.d.large', 1024, 400, 1, false, []),
            (10, 'p.d.t', 1024, 1000, 10, true, ['a']),
            (11, 'p.d.t', 1024, 1000, 10, true, []),
            (12, 'p.d.t', 1024, 1000, 0, true, []),
            (13, 'p.region-us.INFORMATION_SCHEMA.JOBS', 1024, 1000, 10, true, ['a']),
            (14, 'p.d.shard_*', 1024, 1000, 10, true, ['a'])
          ) as scans (job_key, table_name, gib, read_rows, written_rows, is_plain, filter_columns)
    expect:
      format: csv
      rows: |
        job_key,subject,kind,share
        1,p.d.t,ceiling,0.99
        3,p.d.t,ceiling,0.25
        4,p.d.t,ceiling,
        8,p.d.t,ceiling,0.9375
        12,p.d.t,ceiling,1
        14,p.d.shard_*,ceiling,0.99

  - name: a_table_is_clustered_by_four_top_level_columns_at_most
    model: int_finding_unpruned_scan
    given:
      - input: ref('int_table_scans')
        rows:
          - job_key: 1
            pricing_model: on_demand
            billed_bytes: 1099511627776
            referenced_table_count: 1
            stage_name: "S00: Input"
            table_name: p.d.t
            read_rows: 2000
            written_rows: 20
            least_kept_share: 0.01
            has_filter: true
            is_plain: true
            filter_columns: "[a, b.c, d, e, f, g]"
    expect:
      rows:
        - evidence: >-
            The latest billed 1.00 TiB. Its stage S00: Input read 2,000 rows of the table, with a filter on a, b.c, d, e, f,
            g, and kept 20. That is 1%. Pruning skips whole partitions and blocks, and cannot help a search inside text.
          fix: "Have the query compare the bare partition column of the table with a constant, beside its filter on a, d, e,
            f. Only if that cannot be done, ask the owner of the table to cluster it. The statement makes a copy to try,
            with the same partitions, for the price of one full scan.\n\nCREATE TABLE `p.d.t_clustered`\nLIKE
            `p.d.t`\nCLUSTER BY `a`, `d`, `e`, `f`\nAS SELECT * FROM `p.d.t`;\n--
            If dbt builds the table: cluster_by=[\"a\", \"d\", \"e\", \"f\"]"
