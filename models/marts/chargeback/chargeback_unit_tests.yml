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

  - name: the_odd_cent_goes_to_the_largest_remainder
    model: invoice_chargeback
    given:
      - {input: "ref('int_folder_placements')", rows: []}
      - input: ref('int_invoice_shares')
        format: csv
        rows: |
          invoice_month,currency,category,owner,unused_fraction,cost
          2025-06,EUR,slots,ann,0.5,3.334
          2025-06,EUR,slots,bob,0,3.333
          2025-06,EUR,storage,cat,0,1.333
          2025-06,EUR,streaming,cat,0,2
          2025-06,USD,on_demand,ann,0,-0.004
    expect:
      format: csv
      rows: |
        owner,currency,cost,slots_cost,storage_cost,other_cost,unused_cost,rounded_cost
        ann,EUR,3.334,3.334,0,0,1.667,3.34
        bob,EUR,3.333,3.333,0,0,0,3.33
        cat,EUR,3.333,0,1.333,2,0,3.33
        ann,USD,-0.004,0,0,0,0,0
