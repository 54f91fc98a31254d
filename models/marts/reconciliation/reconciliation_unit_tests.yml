unit_tests:
  - name: the_steps_lead_from_the_estimate_to_the_bill
    model: reconciliation_items
    given:
      - input: ref('reconciliation_causes')
        format: csv
        rows: |
          cause,line
          on_demand,estimate
          estimated_job,estimated_work
      - {input: "ref('int_slot_causes')", rows: []}
      - input: ref('int_on_demand_causes')
        format: csv
        rows: |
          category,job_id,estimate,usage_gap,cause,explained_gap,free_cost,commitment_fee,gross_cost,price_tolerance
          on_demand,a,20,-7,estimated_job,-3,2,0,10,0.000001
          on_demand,b,0.0000596,0,,0,0,0,0.000059,0.000001
      - input: ref('int_invoice_rows')
        format: csv
        rows: |
          category,charge_kind,job_id,gross_cost,credits
          on_demand,on_demand,a,10,-5
          storage,storage,,3,0
          streaming,streaming,,4,0
    expect:
      format: csv
      rows: |
        job_id,cause,amount
        a,on_demand,20
        a,estimated_job,-3
        a,less_on_demand_billed,-4
        a,free_bytes,-2
        a,on_demand_price,-1
        a,credit,-5
        b,on_demand,0.0000596
        b,cut_decimals,-0.0000006
        ,storage,3
        ,other_charge,4

  - name: unexplained_is_shown_even_where_its_items_cancel
    model: reconciliation
    given:
      - input: ref('reconciliation_causes')
        format: csv
        rows: |
          line_number,line,is_always_shown,cause,wording
          1,estimate,true,on_demand,on demand
          2,timing,false,late,late
          3,storage,true,storage,storage
          4,unexplained,true,more,more
          4,unexplained,true,less,less
          5,invoice,true,invoice,the invoice
      - input: ref('int_invoice_currencies')
        format: csv
        rows: |
          invoice_month,currency,conversion_rate
          2025-06,USD,1
          2025-06,CHF,
      - input: ref('billed_costs')
        format: csv
        rows: |
          invoice_month,currency,cost
          2025-06,USD,10
          2025-06,CHF,3
      - input: ref('reconciliation_items')
        format: csv
        rows: |
          invoice_month,currency,line,cause,job_id,amount
          2025-06,USD,estimate,on_demand,a,10
          2025-06,USD,unexplained,more,a,2
          2025-06,USD,unexplained,less,,-2
    expect:
      format: csv
      rows: |
        line,amount,detail
        estimate,10,on demand
        storage,0,none
        unexplained,0,less: -2.00 USD; more (1 job): 2.00 USD
        invoice,10,"BigQuery charges, net of credits"
