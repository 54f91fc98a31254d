unit_tests:
  - name: an_owner_pays_for_use_and_for_unused_slots
    model: chargeback
    overrides: {vars: {slotbook_chargeback_by: folder}}
    given:
      - input: ref('int_folder_placements')
        format: csv
        rows: |
          folder_number,display_name
          7,Sales
      - input: ref('int_owner_shares')
        format: csv
        rows: |
          period,owner,cost_nanos,used_nanos,job_count
          chosen,7,1000000000,1000000000,2
          chosen,7,2000000000,0,0
          chosen,(idle),1000000000,0,0
          chosen,8,,,1
          2025-06,7,9000000000,0,0
    expect:
      format: csv
      rows: |
        owner,owner_name,cost,percent,used_cost,unused_cost,job_count
        7,Sales,3,75,1,2,2
        (idle),,1,25,0,1,0
        8,,,,,,1

  - name: a_charge_is_shared_by_its_pool_or_stays
    model: invoice_chargeback
    given:
      - {input: "ref('int_folder_placements')", rows: []}
      - input: ref('int_invoice_currencies')
        format: csv
        rows: |
          invoice_month,currency,conversion_rate
          2025-06,EUR,0.5
      - input: ref('int_owner_shares')
        format: csv
        rows: |
          period,owner,region,edition,project_id,pricing_model,cost_nanos,used_nanos
          2025-06,ann,us,ENTERPRISE,shop,capacity,10000000000,10000000000
          2025-06,bob,us,ENTERPRISE,lab,capacity,20000000000,10000000000
          2025-06,cat,us,STANDARD,lab,capacity,70000000000,70000000000
          2025-06,dan,us,,shop,on_demand,1000000000,1000000000
          2025-05,eve,us,,lab,on_demand,1000000000,1000000000
      - input: ref('int_invoice_charges')
        format: csv
        rows: |
          invoice_month,currency,region,edition,project_id,category,pool,owner,is_unloaded_job,is_shared,gross_cost,credits
          2025-06,EUR,us,ENTERPRISE,admin,slots,slots,admin,false,false,13,-3
          2025-06,EUR,eu,ENTERPRISE,admin,slots,slots,admin,false,false,4,0
          2025-06,EUR,us,,shop,on_demand,on_demand,shop,false,false,8,0
          2025-06,EUR,us,,lab,on_demand,on_demand,lab,false,false,16,0
          2025-06,EUR,us,,lab,streaming,,lab,false,false,32,0
    expect:
      format: csv
      rows: |
        owner,cost,slots_cost,other_cost,credits,doubtful_cost,unmatched_cost,rounded_cost
        ann,3.333333333,3.333333333,0,-1,0,0,3.33
        bob,6.666666667,6.666666667,0,-2,0,0,6.67
        (unallocated),4,4,0,0,0,4,4
        dan,8,0,0,0,8,0,8
        lab,48,0,32,0,0,16,48
