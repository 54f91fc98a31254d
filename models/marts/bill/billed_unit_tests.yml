unit_tests:
  - name: only_sound_first_copies_of_a_standing_file_are_billed
    model: billed_costs
    given:
      - input: ref('int_bill_records')
        format: csv
        rows: |
          batch,file,position,fingerprint,sku_key,invoice_month,currency,bare_resource_name,usage_bytes,usage_ms,gross_cost,credits,problem
          1,1,1,query,1,2025-06,USD,job_1,8,,33.75,-5,
          1,1,2,query,1,2025-06,USD,job_1,8,,33.75,-5,
          1,2,1,query,1,2025-06,USD,job_1,8,,33.75,-5,
          1,2,2,stored,2,2025-06,USD,sales,9,,1.5,0,
          1,2,3,held,3,2025-06,USD,prod,,3600000,-0.06,0,
          1,2,4,attributed,4,2025-06,USD,,,1800000,0,0,
          1,2,5,broken,1,2025-06,USD,,,,7,0,unreadable
          1,2,6,displaced,1,2025-05,USD,,,,7,0,
      - input: ref('int_bill_copies')
        format: csv
        rows: |
          batch,file,position,copy_number,is_repeat
          1,1,2,2,false
          1,2,1,1,true
      - input: ref('int_bill_days')
        format: csv
        rows: |
          batch,file,invoice_month,currency,billing_date,is_standing
          1,1,2025-06,USD,2025-06-01,true
          1,1,2025-06,USD,2025-06-02,true
          1,2,2025-06,USD,2025-06-01,true
          1,2,2025-05,USD,2025-05-01,false
      - input: ref('int_bill_skus')
        format: csv
        rows: |
          sku_key,category
          1,on_demand
          2,storage
          3,slots
          4,slot_attribution
    expect:
      format: csv
      rows: |
        row_key,job_id,dataset_id,billed_bytes,slot_ms,cost
        query-1,job_1,,8,,28.75
        query-2,job_1,,8,,28.75
        stored-1,,sales,,,1.5
        held-1,,,,3600000,-0.06
        attributed-1,,,,,0

  - name: a_month_warns_of_each_reason_to_doubt_its_total
    model: billed_months
    given:
      - input: ref('int_bill_months')
        format: sql
        rows: |
          select
            account as month_key, '2025-06' as invoice_month, account as billing_account_id, 'USD' as currency, source,
            date '2025-06-04' as first_day, date '2025-06-30' as last_day, date '2025-06-29' as provisional_from,
            10 as row_count, cast(100 as decimal(28, 9)) as cost, 100 as gross_cost, 0 as credits,
            timestamp '2025-07-01 12:00:00' as exported_until, empty_day_count, shard_repeat_count, invoice_count
          from (values
            ('confirmed', 'detailed', 3, 0, 0), ('short', 'detailed', 0, 0, 0), ('late', 'standard', 3, 0, 0),
            ('replaced', 'cost_table', 0, 0, 1), ('split', 'cost_table', 0, 0, 2), ('sharded', 'detailed', 0, 1, 0),
            ('broken', 'detailed', 0, 0, 0), ('unlike', 'detailed', 0, 0, 0), ('fuller', 'detailed', 0, 0, 0)
          ) as months (account, source, empty_day_count, shard_repeat_count, invoice_count)
      - input: ref('int_bill_days')
        format: csv
        rows: |
          billing_account_id,source,invoice_month,currency,billing_date,cost,readable_row_count,rounded_row_count,column_set,is_standing,is_replaced
          confirmed,cost_table,2025-06,USD,2025-06-01,60.02,4,4,,false,false
          confirmed,cost_table,2025-06,USD,2025-06-09,40,1,1,,false,false
          confirmed,cost_table,2025-06,USD,2025-06-01,7,1,1,,false,true
          short,cost_table,2025-06,USD,2025-06-01,100.024,4,0,,false,false
          short,standard,2025-06,USD,2025-06-01,250,1,1,,false,false
          fuller,standard,2025-06,USD,2025-06-01,20,1,1,,false,false
          replaced,cost_table,2025-06,USD,2025-06-01,400,1,1,,false,true
          unlike,detailed,2025-06,USD,2025-06-05,50,1,1,"export_time,labels",true,false
          unlike,detailed,2025-06,USD,2025-06-05,50,1,1,labels,true,false
      - input: ref('int_bill_set_aside')
        format: sql
        rows: |
          select * from (values ('2025-06', 'broken', 'USD', 1), (null, 'broken', null, 2), ('2025-05', null, null, 4))
            as bad_rows (invoice_month, billing_account_id, currency, row_count)
    expect:
      rows:
        - {billing_account_id: confirmed, provisional_from: null, warning: null}
        - billing_account_id: fuller
          provisional_from: 2025-06-29
          warning: >-
            The standard export says 20.00 USD, but the detailed export, which counts, has 100.00 USD.
            A file with no resource column is taken for the standard one.
        - billing_account_id: short
          provisional_from: 2025-06-29
          warning: >-
            The cost table says 100.02 USD, but the detailed export, which counts, has 100.00 USD.
            The standard export says 250.00 USD, but the detailed export, which counts, has 100.00 USD.
            A file with no resource column is taken for the standard one.
        - billing_account_id: late
          provisional_from: 2025-06-29
          warning: >-
            The export has no rows for 3 days of the month (it runs from 2025-06-04 to 2025-06-30), so the total may
            be short.
        - billing_account_id: replaced
          provisional_from: null
          warning: This cost table replaced one of 400.00 USD. Unload the one that is not the whole invoice.
        - billing_account_id: split
          provisional_from: null
          warning: This is the sum of 2 invoices. If one was cancelled, unload its cost table.
        - billing_account_id: sharded
          provisional_from: 2025-06-29
          warning: >-
            The total leaves out 1 row that another shard of the same export has too. If the shards are all of one
            run, join them into one file and load that in their place.
        - billing_account_id: broken
          provisional_from: 2025-06-29
          warning: >-
            With 3 rows set aside, the total may be short: see slotbook.set_aside. Unload a file that you have since
            mended.
        - billing_account_id: unlike
          provisional_from: 2025-06-29
          warning: Files with different columns cover the same days, so a row may count twice. Unload the one with fewer.
