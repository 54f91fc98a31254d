unit_tests:
  - name: a_switch_of_model_saves_the_difference_and_names_what_may_block_it
    model: int_finding_storage_model
    given:
      - input: ref('int_dataset_choices')
        format: csv
        rows: |
          project_id,dataset_id,billing_model,best_model,logical_cost,physical_cost,other_model_day
          p,compresses,logical,physical,20,8,
          p,rewritten,physical,logical,2,32,2025-06-19
          p,stays,logical,logical,20,19,
          p,tiny,logical,physical,0.009,0.001,
    expect:
      rows:
        - subject: p.compresses
          monthly_saving: 12
          fix: |-
            Switch the dataset to physical billing. The change takes 24 hours, and cannot be undone for 14 days. BigQuery refuses it while the organization has a legacy flat-rate commitment in the region.

            ALTER SCHEMA `p.compresses` SET OPTIONS (storage_billing_model = 'PHYSICAL');
        - subject: p.rewritten
          monthly_saving: 30
          fix: |-
            Switch the dataset to logical billing. The change takes 24 hours, and cannot be undone for 14 days; the last one may still block it, as the dataset was on logical billing on 2025-06-19.

            ALTER SCHEMA `p.rewritten` SET OPTIONS (storage_billing_model = 'LOGICAL');

  - name: two_days_of_time_travel_keep_their_share_and_only_physical_billing_pays_for_it
    model: int_finding_time_travel
    given:
      - input: ref('int_dataset_choices')
        format: csv
        rows: |
          project_id,dataset_id,billing_model,best_model,time_travel_cost,time_travel_hours
          p,week,physical,physical,28,168
          p,four_days,physical,physical,28,96
          p,two_days,physical,physical,28,48
          p,second_step,logical,physical,7,168
          p,goes_logical,physical,logical,28,168
          p,stays_logical,logical,logical,28,168
          p,unknown,physical,physical,,168
    expect:
      format: csv
      rows: |
        subject,kind,monthly_saving
        p.week,estimate,20
        p.four_days,estimate,14
        p.second_step,estimate,5

  - name: an_unused_table_saves_its_cost_unless_a_copy_may_inherit_it_or_a_reader_may_hide
    model: int_finding_unused_table
    given:
      - input: ref('int_quiet_tables')
        format: csv
        rows: |
          region,project_id,dataset_id,table_id,monthly_cost,may_have_copy,is_unused,window_start,last_day,snapshot_time
          us,p,d,old,10.24,false,true,2025-04-02,2025-06-30,2025-07-07
          us,p,d,cloned,3,true,true,2025-04-02,2025-06-30,2025-06-30
          us,q,d,unseen,5,false,false,2025-04-02,2025-06-30,2025-06-30
          us,p,d,named,1,false,true,2025-04-02,2025-06-30,2025-06-30
          us,p,d,log_1,1,false,true,2025-04-02,2025-06-30,2025-06-30
          us,p,d,seen_late,2,false,true,2025-04-02,2025-06-30,2025-07-08
          eu,p,e,among_scripts,4,false,true,2025-04-02,2025-06-30,2025-06-30
      - input: ref('int_unlisted_reads')
        format: csv
        rows: |
          region,project_id,dataset_id,table_id,end_time,doubt
          us,p,d,named,2025-05-01,
          us,p,d,log_*,2025-05-01,
          us,p,d,old,2025-04-01,
          us,,,,2025-04-01,unknown_source
          eu,,,,2025-05-01,unknown_source
    expect:
      format: csv
      rows: |
        subject,kind,monthly_saving
        p.d.old,exact,10.24
        p.d.cloned,ceiling,3
        p.d.seen_late,ceiling,2
        p.e.among_scripts,ceiling,4

  - name: the_gaps_count_the_complete_days_and_name_what_bars_a_rule
    model: int_storage_finding_gaps
    given:
      - {input: "ref('int_storage_snapshots')", rows: [{view_name: TABLE_STORAGE}]}
      - {input: "ref('int_quiet_tables')", rows: []}
      - input: ref('int_read_history')
        rows:
          - {region: us, complete_days: 70, first_day: "2025-04-22", last_day: "2025-06-30"}
          - {region: eu, complete_days: 90}
      - input: ref('int_dataset_snapshots')
        format: csv
        rows: |
          region,project_id,dataset_id,snapshot_time,active_logical_gib,long_term_logical_gib,active_physical_gib,long_term_physical_gib,time_travel_gib
          us,p,barred,2025-06-30,100,0,10,0,0
          eu,p,churns,2025-06-30,100,0,80,0,70
      - input: ref('int_current_datasets')
        format: csv
        rows: |
          region,project_id,dataset_id,snapshot_time,is_recent,billing_model,is_model_assumed,has_flat_rate,active_logical_price,active_physical_price
          us,p,barred,2025-06-30,true,logical,false,true,0.02,0.04
          eu,p,churns,2025-06-30,true,logical,true,false,0.02,0.04
    expect:
      rows:
        - finding: storage_model
          is_partial: true
          message: In 1 dataset (p.barred), a legacy flat-rate commitment in US bars physical billing.
        - finding: time_travel
          is_partial: true
          message: >-
            In 1 dataset (p.churns), logical billing is assumed, on which time travel is free. Load SCHEMATA_OPTIONS.
        - finding: unused_table
          is_partial: false
          message: >-
            It needs 90 days of jobs in a row that show their referenced_tables. The store has 70 days in US, from
            2025-04-22 to 2025-06-30.
