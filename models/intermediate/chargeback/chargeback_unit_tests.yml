unit_tests:
  - name: only_a_star_is_a_wildcard_and_a_folder_goes_by_name_or_number
    model: int_owner_patterns
    given:
      - input: ref('int_owner_rules')
        format: csv
        rows: |
          line,owner,field,pattern,valid_to
          2,ops,user,Etl_1%!@*,2025-05-31
          3,fin,folder,folders/7,
          4,shop,folder,sal*,
          5,data,dataset,shop:Orders,
          6,sales,dataset,sales*,
      - input: ref('int_folder_placements')
        format: csv
        rows: |
          folder_number,display_name
          8,Sales
          8,Sales
          9,Wholesale
    expect:
      format: csv
      rows: |
        line,pattern,has_wildcard,valid_to
        2,user=etl!_1!%!!@%,true,2025-05-31
        3,folder=7,false,9999-12-31
        4,folder=sal%,true,9999-12-31
        4,folder=8,false,9999-12-31
        5,dataset_path=shop.orders,false,9999-12-31
        6,dataset=sales%,true,9999-12-31

  - name: the_first_rule_in_force_names_the_owner
    model: int_owner_costs
    overrides: {vars: {slotbook_chargeback_sub_by: project}}
    given:
      - {input: "ref('billed_costs')", rows: []}
      - input: ref('int_owner_patterns')
        format: csv
        rows: |
          line,owner,field,pattern,has_wildcard,valid_from,valid_to
          2,old,project,project=fin-%,true,1900-01-01,2025-05-31
          3,top,folder,folder=9,false,1900-01-01,9999-12-31
          4,etl,reservation,reservation=etl,false,1900-01-01,9999-12-31
          5,red,label:team,label:team=red,false,1900-01-01,9999-12-31
          6,fin,project,project=fin-%,true,2025-06-01,9999-12-31
      - input: ref('int_placed_jobs')
        format: csv
        rows: |
          job_key,folder_numbers
          3,"[8, 9]"
      - input: ref('int_ledger')
        format: csv
        rows: |
          job_key,billing_date,project_id,reservation_id,labels,cost_nanos,used_nanos
          1,2025-05-31,fin-a,,[],1,1
          2,2025-06-01,fin-a,,[],2,2
          3,2025-06-01,fin-a,admin:US.etl,[],4,4
          4,2025-06-01,fin-a,admin:US.etl,[],8,3
          5,2025-06-01,fin-a,,"[{key: team, value: Red}]",16,16
          6,2025-06-01,shop,,"[{key: team, value: blue}]",32,32
    expect:
      format: csv
      rows: |
        owner,sub_owner,used_nanos,unused_nanos
        old,fin-a,1,0
        fin,fin-a,2,0
        top,fin-a,4,0
        etl,fin-a,3,5
        red,fin-a,16,0
        (unallocated),shop,32,0

  - name: over_a_period_unused_slots_follow_slot_time
    model: int_owner_shares
    overrides: {vars: {slotbook_unused: period, slotbook_first_day: "2030-01-01"}}
    given:
      - input: ref('int_owner_costs')
        format: csv
        rows: |
          billing_date,owner,region,reservation,is_idle,used_nanos,unused_nanos,reserved_slot_ms,job_count
          2025-06-01,check,us,a,false,1,99,1,1
          2025-06-01,etl,us,a,false,3,1,3,1
          2025-06-01,(unallocated),us,a,true,0,20,,0
          2025-06-01,(unallocated),us,b,true,0,7,,0
          2025-06-01,adhoc,us,,false,5,0,,1
    # Reservation a has 120 unused, shared 1 to 3. Nobody used b.
    expect:
      format: csv
      rows: |
        period,owner,cost_nanos,used_nanos,job_count
        2025-06,check,1,1,1
        2025-06,check,30,0,0
        2025-06,etl,3,3,1
        2025-06,etl,90,0,0
        2025-06,(idle),7,0,0
        2025-06,adhoc,5,5,1

  - name: unused_slots_apart_belong_to_nobody
    model: int_owner_shares
    overrides: {vars: {slotbook_unused: apart, slotbook_first_day: "2030-01-01"}}
    given:
      - input: ref('int_owner_costs')
        format: csv
        rows: |
          billing_date,owner,region,reservation,is_idle,used_nanos,unused_nanos,reserved_slot_ms,job_count
          2025-06-01,check,us,a,false,1,99,1,1
          2025-06-01,etl,us,a,false,3,1,3,1
          2025-06-01,(unallocated),us,a,true,0,20,,0
          2025-06-01,(unallocated),us,b,true,0,7,,0
          2025-06-01,adhoc,us,,false,5,0,,1
    expect:
      format: csv
      rows: |
        owner,cost_nanos
        check,1
        etl,3
        adhoc,5
        (unused),99
        (unused),1
        (unused),20
        (unused),7

  - name: datasets_share_a_month_by_their_cost_or_else_by_the_bill
    model: int_dataset_shares
    given:
      - input: ref('int_invoice_rows')
        format: csv
        rows: |
          usage_month,project_id,dataset_id,category,gross_cost
          2025-06,shop,sales,storage,9
          2025-08,shop,logs,storage,1
          2025-08,shop,sales,storage,3
          2025-08,shop,,storage,4
      - input: ref('storage_costs')
        format: csv
        rows: |
          billing_date,region,billing_model,project_id,dataset_id,cost
          2025-06-01,us,logical,shop,sales,1
          2025-06-01,us,physical,shop,logs,1
          2025-06-02,us,physical,shop,logs,2
          2025-06-02,us,logical,shop,unpriced,
    expect:
      format: csv
      rows: |
        usage_month,storage_kind,dataset_id,fraction_before,fraction_after
        2025-06,any,logs,0,0.75
        2025-06,any,sales,0.75,1
        2025-06,us/physical,logs,0,1
        2025-06,us/logical,sales,0,1
        2025-08,any,logs,0,0.25
        2025-08,any,sales,0.25,1

  - name: a_charge_follows_its_job_or_its_datasets_or_waits_for_a_pool
    model: int_invoice_charges
    given:
      - input: ref('int_owner_patterns')
        format: csv
        rows: |
          line,owner,field,pattern,has_wildcard,valid_from,valid_to
          2,ann,user,user=ann,false,1900-01-01,9999-12-31
          3,sales,dataset,dataset=sales,false,1900-01-01,9999-12-31
          1,old,project,project=moved,false,1900-01-01,2025-06-30
          4,top,folder,folder=9,false,1900-01-01,9999-12-31
      - {input: "ref('int_placed_jobs')", rows: []}
      - input: ref('int_project_periods')
        format: csv
        rows: |
          project_id,valid_from,valid_to,folder_numbers
          shop,1900-01-01,2030-01-01,[9]
      - input: ref('int_dataset_shares')
        format: csv
        rows: |
          usage_month,storage_kind,project_id,dataset_id,fraction_before,fraction_after
          2025-06,us/physical,shop,logs,0,1
          2025-06,any,shop,logs,0,0.6666666666666666
          2025-06,any,shop,sales,0.6666666666666666,1
      - input: ref('int_invoice_rows')
        format: csv
        rows: |
          usage_month,day_count,usage_date,project_id,category,job_id,job_key,user_email,dataset_id,is_unloaded_statement,gross_cost,credits,storage_kind
          2025-06,1,2025-06-01,shop,on_demand,a,1,ann,,false,8,-2
          2025-06,1,2025-06-01,shop,on_demand,b,,,,false,16,0
          2025-06,1,2025-06-01,shop,on_demand,script_job_1_0,,,,true,32,0
          2025-06,1,2025-06-01,shop,on_demand,,,,,false,64,0
          2025-06,1,2025-06-01,shop,storage,,,,,false,1,0
          2025-06,1,2025-06-01,shop,storage,,,,sales,false,4,0
          2025-06,1,2025-06-01,admin,slots,,,,,false,128,0
          2025-06,1,2025-06-01,shop,storage,,,,,false,256,0,us/physical
          2025-06,3,2025-06-30,moved,streaming,,,,,false,3,0
    expect:
      format: csv
      rows: |
        owner,pool,is_shared,gross_cost,credits
        ann,,false,8,-2
        top,,false,16,0
        top,scripts,false,32,0
        top,on_demand,false,64,0
        top,,true,256.666666667,0
        old,,false,1,0
        (unallocated),,false,1,0
        (unallocated),,false,1,0
        sales,,true,0.333333333,0
        sales,,false,4,0
        (unallocated),slots,false,128,0

  - name: a_charge_is_shared_by_the_work_that_fits_it_best_or_stays
    model: int_invoice_shares
    given:
      - input: ref('int_owner_shares')
        format: csv
        rows: |
          period,owner,region,edition,project_id,pricing_model,is_named,is_script_remainder,deciding_labels,billed_bytes,cost_nanos,used_nanos
          2025-06,ann,us,ENTERPRISE,shop,capacity,false,false,,,10000000000,10000000000
          2025-06,bob,us,ENTERPRISE,lab,capacity,false,false,,,20000000000,10000000000
          2025-06,cat,us,STANDARD,lab,capacity,false,false,,,70000000000,70000000000
          2025-06,unnamed,us,,shop,on_demand,false,false,,,1000000000,1000000000
          2025-06,named,us,,shop,on_demand,true,false,,,1000000000,1000000000
          2025-06,london,europe-west2,,shop,on_demand,false,false,,,4000000000,4000000000
          2025-05,may,us,,lab,on_demand,false,false,,,1000000000,1000000000
          2025-06,script,us,,etl,on_demand,false,true,,25,50000000000,50000000000
          2025-06,red,us,,web,on_demand,false,false,red,,9000000000,9000000000
      - input: ref('int_invoice_charges')
        format: csv
        rows: |
          invoice_month,usage_month,region,edition,project_id,category,pool,owner,deciding_labels,is_unloaded_job,is_shared,billed_bytes,gross_cost,credits
          2025-06,2025-06,us,ENTERPRISE,admin,slots,slots,admin,,false,false,0,13,-3
          2025-06,2025-06,eu,ENTERPRISE,admin,slots,slots,admin,,false,false,0,4,0
          2025-06,2025-06,,,shop,on_demand,on_demand,shop,,false,false,1,8,0
          2025-06,2025-06,europe-west2,,shop,on_demand,on_demand,shop,,false,false,1,2,0
          2025-06,2025-06,us,,lab,on_demand,on_demand,lab,,false,false,1,16,0
          2025-06,2025-06,us,,lab,streaming,,lab,,false,false,0,32,0
          2025-06,2025-06,us,,etl,on_demand,scripts,etl,,true,false,100,100,0
          2025-06,2025-06,us,,web,on_demand,on_demand,red,red,false,false,1,1,0
          2025-06,2025-06,us,,web,on_demand,on_demand,green,green,false,false,1,64,0
          2025-06,2025-05,us,,lab,on_demand,on_demand,lab,,false,false,-1,-7,0
    expect:
      format: csv
      rows: |
        owner,cost,credits,is_unmatched
        ann,3.333333333,-1,false
        bob,6.666666667,-2,false
        (unallocated),4,0,true
        unnamed,8,0,false
        london,2,0,false
        lab,16,0,true
        lab,32,0,false
        script,25,0,false
        etl,75,0,true
        red,1,0,false
        green,64,0,true
        may,-7,0,false
