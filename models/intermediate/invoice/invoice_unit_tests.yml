unit_tests:
  - name: a_bill_row_finds_its_job_in_its_own_region
    model: int_invoice_rows
    given:
      - input: ref('billed_costs')
        format: csv
        rows: |
          invoice_month,region,project_id,job_id,category,cost_type,is_correction,billed_bytes,gross_cost,credits
          2025-06,us,shop,a,on_demand,regular,false,10,1,0
          2025-06,eu,shop,a,on_demand,regular,false,10,2,0
          2025-06,,shop,a,on_demand,regular,true,-10,-1,0
          2025-06,us,shop,,on_demand,adjustment,false,,-4,0
          2025-06,us,shop,,on_demand,tax,false,,8,0
          2025-06,us,shop,,other,regular,false,,0,0
      - input: ref('int_jobs')
        format: csv
        rows: |
          region,project_id,job_id
          us,shop,a
      - input: ref('int_job_work')
        format: csv
        rows: |
          job_key,region,project_id,job_id
          1,us,shop,a
    expect:
      format: csv
      rows: |
        job_key,charge_kind,gross_cost,usage_date
        1,on_demand,1,2025-06-01
        ,on_demand,2,2025-06-01
        1,on_demand,-1,2025-06-01
        ,adjustment,-4,2025-06-01
        ,tax,8,2025-06-01

  - name: a_month_has_the_rate_of_most_of_its_money
    model: int_invoice_currencies
    given:
      - {input: "ref('billed_months')", rows: []}
      - input: ref('billed_costs')
        format: csv
        rows: |
          invoice_month,currency,conversion_rate,gross_cost
          2025-06,EUR,0.9,90
          2025-06,EUR,0.8,-5
          2025-06,JPY,150,1500
          2025-06,CHF,,7
    expect:
      format: csv
      rows: |
        currency,conversion_rate,is_main
        EUR,0.9,true
        JPY,150,false
        CHF,,false

  - name: bytes_are_compared_by_job_where_the_bill_names_one_and_else_by_day
    model: int_on_demand_matches
    given:
      - input: ref('int_invoice_currencies')
        format: csv
        rows: |
          invoice_month,currency,conversion_rate,is_main,provisional_from
          2025-06,EUR,0.5,true,2025-06-29
      - input: ref('prices')
        format: csv
        rows: |
          region,sku,valid_from,valid_to,price
          us,on_demand,1900-01-01,9999-12-31,8
      - input: ref('int_ledger')
        format: csv
        rows: |
          job_key,region,project_id,job_id,billing_date,pricing_model,cost_nanos,billed_bytes,is_estimated
          1,us,named,a,2025-06-02,on_demand,8e9,1099511627776,false
          2,us,named,b,2025-06-02,on_demand,16e9,2199023255552,false
          3,us,pooled,c,2025-06-02,on_demand,8e9,1099511627776,false
          4,us,pooled,d,2025-06-02,on_demand,8e9,1099511627776,false
          5,us,pooled,e,2025-06-02,capacity,64e9,1099511627776,false
          6,us,pooled,f,2025-05-31,on_demand,64e9,1099511627776,false
      - input: ref('int_invoice_rows')
        format: csv
        rows: |
          invoice_month,currency,source,charge_kind,usage_date,region,project_id,job_id,job_key,billed_bytes,gross_cost
          2025-06,EUR,detailed,on_demand,2025-06-02,us,named,a,1,1099511627776,0
          2025-06,EUR,standard,on_demand,2025-06-02,us,pooled,,,3298534883328,9
    expect:
      format: csv
      rows: |
        project_id,job_id,estimate,usage_gap,free_cost,gross_cost
        named,a,4,0,4,0
        named,b,8,-8,0,0
        pooled,,8,4,0,9

  - name: a_gap_in_bytes_gets_the_cause_that_can_account_for_it
    model: int_on_demand_causes
    given:
      - input: ref('int_invoice_currencies')
        format: csv
        rows: |
          invoice_month,currency,conversion_rate,is_main,provisional_from
          2025-06,EUR,0.5,true,2025-06-29
      - input: ref('int_on_demand_matches')
        format: csv
        rows: |
          invoice_month,currency,project_id,job_id,billing_date,is_loaded,is_billed,estimate_reason,unpriced_reason,estimate,doubtful_estimate,usage_gap,usage_tolerance,recorded_cost,corrected_cost
          2025-06,EUR,a,absent,2025-06-02,false,true,,,0,0,1,0
          2025-06,EUR,a,hidden,2025-06-02,true,true,,hidden_bytes,0,0,2,0
          2025-06,EUR,a,differs,2025-06-02,true,true,,,5,0,3,0
          2025-06,EUR,a,unbilled,2025-06-02,true,false,,,4,0,-4,0
          2025-06,EUR,a,recent,2025-06-29,true,false,,,5,0,-5,0
          2025-06,EUR,a,late,2025-05-31,true,true,,,0,0,6,0
          2025-06,EUR,b,,2025-06-02,true,true,cancelled,,20,3,-7,0
          2025-06,EUR,c,,2025-06-02,true,true,,,20,0,-8,0
          2025-06,EUR,c,,2025-06-03,true,true,,,20,0,8,0
          2025-06,EUR,a,late_and_more,2025-05-31,true,true,,,0,0,9,0,2
          2025-06,EUR,a,cancelled,2025-06-02,true,true,cancelled,,1,1,10,0
          2025-06,EUR,a,refunded,2025-06-02,true,true,,,11,0,-11,0,,-11
    expect:
      format: csv
      rows: |
        usage_gap,cause,explained_gap
        1,job_not_loaded,1
        2,unpriced_job,2
        3,,0
        -4,no_bill_row,-4
        -5,provisional_day,-5
        6,usage_of_another_month,6
        -7,estimated_job,-3
        -8,on_another_day,-8
        8,on_another_day,8
        9,usage_of_another_month,2
        10,,0
        -11,correction,-11

  - name: slots_are_compared_by_day_and_commitments_by_month
    model: int_slot_matches
    given:
      - input: ref('int_invoice_currencies')
        format: csv
        rows: |
          invoice_month,currency,conversion_rate,is_main,provisional_from
          2025-06,EUR,0.5,true,2025-06-29
      - input: ref('prices')
        format: csv
        rows: |
          region,sku,valid_from,valid_to,price
          us,enterprise,1900-01-01,9999-12-31,2
      - input: ref('int_held_periods')
        format: csv
        rows: |
          region,hour_start,reservation_id,admin_project_id
          us,2025-06-02 18:00:00,a,admin
      - input: ref('int_pool_hours')
        format: csv
        rows: |
          region,billing_date,committed_nanos
          us,2025-06-02,4000000000
      - input: ref('int_ledger')
        format: csv
        rows: |
          region,billing_date,pricing_model,cost_nanos
          us,2025-06-02,capacity,10e9
          us,2025-06-02,on_demand,99e9
      - input: ref('int_invoice_rows')
        format: csv
        rows: |
          invoice_month,currency,source,charge_kind,usage_date,usage_start_time,region,price_sku,is_commitment,slot_ms,gross_cost,project_id
          2025-06,EUR,standard,slots,2025-06-02,2025-06-02 18:00:00,us,enterprise,false,10800000,2.7,admin
          2025-06,EUR,standard,slots,2025-06-02,2025-06-02 18:00:00,us,enterprise,false,7200000,1.8,other_admin
          2025-06,EUR,standard,slots,2025-06-02,2025-06-02 19:00:00,us,enterprise,false,3600000,0.9
          2025-06,EUR,standard,slots,2025-06-02,2025-06-02 18:00:00,us,enterprise,false,3600000,0
          2025-06,EUR,standard,slots,2025-06-02,2025-06-02 18:00:00,us,,true,,50
    expect:
      format: csv
      rows: |
        is_commitment,billing_date,estimate,usage_cost,unrecorded_cost,gross_cost
        false,2025-06-02,3,7,3,5.4
        true,,2,50,50,50

  - name: a_commitment_has_a_flat_fee_and_a_gap_in_slots_its_cause
    model: int_slot_causes
    given:
      - input: ref('int_invoice_currencies')
        format: csv
        rows: |
          invoice_month,currency,conversion_rate,is_main,provisional_from
          2025-06,EUR,0.5,true,2025-06-29
      - input: ref('int_slot_matches')
        format: csv
        rows: |
          invoice_month,currency,region,billing_date,is_commitment,is_billed,has_usage,is_lower_bound,estimate,usage_cost,unrecorded_cost,list_cost,gross_cost,usage_tolerance,hourly_cost
          2025-06,EUR,flat,,true,true,false,false,3456,3504,0,3504,3504,0.001
          2025-06,EUR,hourly,,true,true,false,false,3456,3456,0,3456,3456,0.001
          2025-06,EUR,gappy,2025-06-02,false,true,true,false,10,15,2,15,15,0.001
          2025-06,EUR,guessed,2025-06-02,false,true,true,true,10,17,0,17,17,0.001
          2025-06,EUR,odd,2025-06-02,false,true,true,false,10,9,0,10,10,0.001
          2025-06,EUR,open,,true,true,true,false,3456,1728,0,1752,1752,0.001
          2025-06,EUR,below_use,2025-06-02,false,true,true,true,10,1,0,1,1,0.001
          2025-06,EUR,bought,,true,true,true,false,0,8,0,8,8,0.001,10
          2025-06,EUR,bought,2025-06-02,false,false,false,false,6,0,0,0,0,0.001
          2025-06,EUR,bought,2025-06-03,false,false,false,false,7,0,0,0,0,0.001
    expect:
      format: csv
      rows: |
        region,commitment_fee,usage_gap,cause,explained_gap
        flat,48,0,,0
        hourly,0,0,,0
        gappy,0,5,hours_not_loaded,2
        guessed,0,7,held_slots_unknown,7
        odd,0,-1,,0
        open,48,-1752,provisional_day,-1752
        below_use,0,-9,,0
        bought,0,8,commitments_not_loaded,8
        bought,0,-6,commitments_not_loaded,-6
        bought,0,-7,commitments_not_loaded,-4
