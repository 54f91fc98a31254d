anchors:
  - &team_label
    input: ref('int_owner_patterns')
    rows:
      - {line: 0, field: "label:team", pattern: "label:team=%", has_wildcard: true, valid_from: 1900-01-01, valid_to: 9999-12-31}
      - {line: 1, owner: sales, field: dataset, pattern: dataset=crm, has_wildcard: false, valid_from: 1900-01-01, valid_to: 9999-12-31}
  - &precedence
    input: ref('finding_rules')
    rows: [{finding: dead_end, precedence: 1}, {finding: rebuilt_unread, precedence: 2}]

unit_tests:
  - name: a_job_counts_once_exact_first_then_the_largest_then_the_first_named
    model: int_claimed_jobs
    given:
      - *team_label
      - *precedence
      - input: ref('int_claims')
        format: csv
        rows: |
          job_key,finding,kind,share
          1,unpruned_scan,ceiling,0.9
          1,rebuilt_unread,exact,1
          1,dead_end,exact,0.995
          2,regression,ceiling,0.5
          2,unpruned_scan,ceiling,0.9
          3,unpruned_scan,ceiling,
          3,regression,ceiling,0.25
          4,unpruned_scan,ceiling,
          5,regression,ceiling,1
          5,paid_preview,exact,0.5
      - input: ref('int_placed_jobs')
        rows: [{job_key: 1}, {job_key: 2}, {job_key: 3}, {job_key: 4}, {job_key: 5}]
      - input: ref('int_ledger')
        format: csv
        rows: |
          job_key,job_id,billing_date,pricing_model,is_spark,cost_nanos,labels
          1,a,2025-06-02,on_demand,false,1000,"[{'key': 'team', 'value': 'x'}]"
          2,b,2025-06-02,on_demand,false,1000,[]
          3,c,2025-06-02,on_demand,false,1000,[]
          4,d,2025-06-02,on_demand,false,1000,[]
          5,e,2025-06-02,on_demand,false,1000,[]
    expect:
      format: csv
      rows: |
        job_id,finding,owner,claimed_nanos,freed_slot_ms
        a,dead_end,x,995,0
        b,unpruned_scan,(unallocated),900,0
        c,regression,(unallocated),250,0
        d,unpruned_scan,(unallocated),,
        e,paid_preview,(unallocated),500,0

  - name: only_what_cost_something_in_the_period_is_claimed_and_slots_are_not_cash
    model: int_claimed_jobs
    overrides: {vars: {slotbook_first_day: 2025-06-02}}
    given:
      - *team_label
      - *precedence
      - input: ref('int_claims')
        format: sql
        rows: |
          select job_key, 'dead_end' as finding, 't' as subject, 'exact' as kind, 1.0 as share, '' as evidence, '' as fix
          from (values (1), (2), (3), (4), (5), (6), (7), (8)) as jobs (job_key)
      - input: ref('int_placed_jobs')
        format: csv
        rows: |
          job_key,statement_type,cache_hit
          1,SCRIPT,
          2,SELECT,true
          3,,
          4,,
          5,,
          6,,
          7,,
          8,,
      - input: ref('int_ledger')
        format: csv
        rows: |
          job_key,job_id,billing_date,pricing_model,is_spark,cost_nanos,slot_ms,is_estimated,estimate_reason
          1,script,2025-06-02,on_demand,false,1000,,,
          2,cached,2025-06-02,on_demand,false,1000,,,
          3,free,2025-06-02,free,false,0,50,,
          4,overnight,2025-06-01,capacity,false,700,70,,
          4,overnight,2025-06-02,capacity,false,300,30,,
          5,slots_unknown,2025-06-02,capacity,false,400,40,true,held_slots_unknown
          6,unpriced,2025-06-02,on_demand,false,,,,
          7,model,2025-06-02,on_demand,false,900,,true,model_type_unknown
          8,earlier,2025-06-01,on_demand,false,900,,,
    expect:
      format: csv
      rows: |
        job_id,kind,needs_replay,claimed_nanos,freed_slot_ms
        overnight,exact,true,300,30
        slots_unknown,ceiling,false,400,40
        unpriced,exact,false,,0
        model,ceiling,false,900,0

  - name: a_month_is_scaled_from_a_regions_own_days_and_takes_14_whole_ones_with_jobs
    model: finding_days
    given:
      - input: ref('int_history_days')
        format: sql
        rows: select date '2025-06-02' + cast(day as int) as billing_date from range(100) as days (day)
      - input: ref('int_jobs')
        format: sql
        rows: |
          select region, timestamp '2025-06-02 18:00:00' + day * interval 1 day as creation_time
          from range(100) as days (day), unnest(['late', 'short', 'cut', 'holed', 'weekdays', 'rare']) as regions (region)
          where case region
            when 'late' then day >= 86 when 'short' then day >= 87 when 'cut' then day < 14
            when 'holed' then day not between 15 and 84 when 'weekdays' then day % 7 < 5 else day % 10 = 0
          end
      - input: ref('whole_days')
        format: sql
        rows: |
          select region, date '2025-06-03' as first_whole_day, date '2025-09-09' as last_whole_day,
            case when region = 'cut' then 0.25 else 1 end as first_day_share, 1 as last_day_share
          from unnest(['late', 'short', 'cut', 'holed', 'weekdays', 'rare']) as regions (region)
    expect:
      format: csv
      rows: |
        region,day_count,loaded_days,is_long_enough
        late,14,14,true
        short,13,13,false
        cut,14,13.25,false
        holed,30,30,true
        weekdays,100,100,true
        rare,91,91,false

  - name: storage_saves_by_the_calendar_month_and_goes_to_its_datasets_owner
    model: int_storage_findings
    given:
      - *team_label
      - {input: "ref('int_project_periods')", rows: []}
      - {input: "ref('int_history_days')", rows: [{billing_date: 2025-02-28}, {billing_date: 2025-03-01}]}
      - input: ref('int_table_storage_records')
        rows: [{region: us, project_id: p, table_schema: web, creation_time: "2025-03-01 18:00:00"}]
      - input: ref('int_dataset_labels')
        rows: [{region: us, project_id: p, dataset_id: app, labels: "[{key: team, value: shop}]"}]
      - input: ref('int_storage_claims')
        format: csv
        rows: |
          region,project_id,dataset_id,subject,monthly_saving
          us,p,crm,a,868
          us,p,web,b,31
          us,p,app,c,0
    expect:
      format: csv
      rows: |
        subject,owner,saving
        a,sales,59
        b,(unallocated),1
        c,shop,0

  - name: a_finding_sums_its_cash_and_keeps_slots_apart
    model: findings
    given:
      - {input: "ref('finding_rules')", rows: [{finding: dead_end, title: Stop}]}
      - {input: "ref('finding_days')", rows: [{region: us, day_count: 16, loaded_days: 15, is_long_enough: true}]}
      - {input: "ref('int_storage_findings')", rows: [{finding: time_travel, subject: d, saving: 1, monthly_saving: 2}]}
      - input: ref('int_claimed_jobs')
        format: csv
        rows: |
          finding,subject,region,project_id,job_id,creation_time,billing_date,needs_replay,used_nanos,claimed_nanos,freed_slot_ms,evidence
          dead_end,t,us,p,a,2025-06-01 10:00:00,2025-06-01,false,4000000000,4000000000,0,Old.
          dead_end,t,us,p,b,2025-06-02 10:00:00,2025-06-02,true,1000000000,3000000000,7200000,Old.
          dead_end,t,us,p,c,2025-06-03 10:00:00,2025-06-03,false,,,0,New.
          mine,short,eu,p,d,2025-06-03 10:00:00,2025-06-03,false,2000000000,1000000000,0,
          mine,tiny,eu,p,e,2025-06-03 10:00:00,2025-06-03,false,1000,1000,0,
    expect:
      rows:
        - title: Stop
          saving: 4
          monthly_saving: 8
          slot_hours: 2
          reserved_cost: 3
          evidence: >-
            New. This counts 3 jobs from 2025-06-01 to 2025-06-03, which cost $5.00. The latest is p.c, and the
            costliest p.a. No cost is known for 1 job.
        - title: mine
          saving: 1
          monthly_saving: null
          slot_hours: 0
          reserved_cost: 0
          evidence: "This counts 1 job on 2025-06-03, which cost $2.00: p.d."
        - {title: time_travel, saving: 1, monthly_saving: 2, slot_hours: null, reserved_cost: 0, evidence: null}

  - name: a_finding_that_began_late_or_was_last_seen_long_ago_says_so
    model: findings
    given:
      - {input: "ref('finding_rules')", rows: []}
      - {input: "ref('finding_days')", rows: [{region: us, first_day: 2025-05-01, last_day: 2025-06-30}]}
      - {input: "ref('int_storage_findings')", rows: []}
      - input: ref('int_claimed_jobs')
        format: csv
        rows: |
          subject,region,billing_date
          began,us,2025-06-29
          began,us,2025-06-30
          ended,us,2025-06-21
          ended,us,2025-06-22
          paused,us,2025-05-08
          paused,us,2025-06-23
          monthly,us,2025-05-15
          monthly,us,2025-06-15
    expect:
      rows:
        - {subject: began, trend: new}
        - {subject: ended, trend: stopped}
        - {subject: paused, trend: null}
        - {subject: monthly, trend: null}

  - name: a_rule_is_skipped_for_each_input_that_it_lacks
    model: skipped_findings
    given:
      - input: ref('finding_rules')
        rows: [{finding: a, needed_columns: query_info labels}, {finding: b, needed_columns: query}, {finding: c}]
      - input: ref('missing_inputs')
        rows:
          - {table_name: findings, column_name: query, message: no text}
          - {table_name: label_keys, column_name: labels, message: no labels}
      - {input: "ref('int_storage_finding_gaps')", rows: [{finding: d, message: no sizes, is_partial: true}]}
      - input: ref('int_jobs')
        rows:
          - {has_table_list: false}
          - {has_table_list: true, statement_type: MERGE, total_bytes_billed: 20000000000, job_stages: "[]"}
    expect:
      rows:
        - {finding: b, is_partial: false}
        - {finding: d, is_partial: true}
        - {finding: dead_end, is_partial: true}
        - {finding: rebuilt_unread, is_partial: true}
        - {finding: unpruned_merge, is_partial: true}
