unit_tests:
  - name: regions_resources_and_units_are_spelled_one_way
    model: int_bill_records
    given:
      - input: ref('stg_billing__export_rows')
        format: sql
        rows: |
          select
            1 as batch, 1 as file, position, 'detailed' as source, no_text as shard_set, no_text as column_set,
            'A' as billing_account_id, no_text as invoice_number, '2025-06' as invoice_month,
            date '2025-06-02' as billing_date, date '2025-06-02' as last_billing_date,
            timestamp '2025-06-02 18:00:00' as usage_start_time, timestamp '2025-06-03 03:00:00' as export_time,
            location, 'p' as project_id, 1 as project_number, no_text as resource_name, resource_path,
            cast([] as struct(key string, value string)[]) as labels, 'BigQuery' as service, no_text as sku_id, sku,
            cost_type, no_text as correction, cast(metered_amount as double) as metered_amount, metered_unit,
            cast(2.5 as double) as priced_amount, priced_unit, 'EUR' as currency, 0.9 as conversion_rate,
            1 as list_cost, 1 as gross_cost, 0 as credits, no_text as problem
          from (values
            (1, 'europe', 'Analysis', '//bigquery.googleapis.com/projects/p/jobs/j_1', 'regular', 7, 'bytes', 'tebibyte'),
            (2, 'US', 'Storage (EU)', '//bigquery.googleapis.com/projects/p/datasets/jobs', null, 7, 'byte-seconds',
              'gibibyte month'),
            (3, null, 'Analysis (europe-west2)', null, 'Usage', null, null, 'tebibyte'),
            (4, null, 'BigQuery Enterprise Edition for US (multi-region)', null, 'Adjustment', -90, 'seconds', 'hour'),
            (5, 'global', 'BigQuery Standard Edition for Iowa (us-central1)', null, 'Usage', null, null, 'slot-hours'),
            (6, null, 'Analysis', null, 'Rounding Error', null, null, 'bushel')
          ) as staged (position, location, sku, resource_path, cost_type, metered_amount, metered_unit, priced_unit)
          cross join (select cast(null as string) as no_text) as nulls
      - input: ref('stg_billing__cost_table_rows')
        format: sql
        rows: select * from __dbt__cte__stg_billing__export_rows where false
    expect:
      format: csv
      rows: |
        position,region,job_id,dataset_id,cost_type,is_correction,usage_bytes,usage_ms
        1,eu,j_1,,regular,false,7,
        2,us,,jobs,regular,false,,
        3,europe-west2,,,regular,false,2748779069440,
        4,us,,,adjustment,true,,-90000
        5,us-central1,,,regular,false,,9000000
        6,,,,rounding_error,false,,

  - name: the_file_with_the_most_equal_rows_sets_their_count
    model: int_bill_copies
    given:
      - input: ref('int_bill_records')
        format: csv
        rows: |
          batch,file,position,source,fingerprint,shard_set,list_cost,problem
          1,1,1,detailed,twice_then_thrice,,,
          1,1,2,detailed,twice_then_thrice,,,
          2,1,1,detailed,twice_then_thrice,,,
          2,1,2,detailed,twice_then_thrice,,,
          2,1,3,detailed,twice_then_thrice,,,
          1,1,3,detailed,fuller_later,,,
          2,1,4,detailed,fuller_later,,5,
          1,1,4,detailed,mended,,,unreadable
          2,1,5,detailed,mended,,,
          3,1,1,detailed,sharded,bill-*,,
          3,2,1,detailed,sharded,bill-*,,
          4,1,1,detailed,sharded,bill-*,,
          5,1,1,cost_table,tabled,,,
          6,1,1,cost_table,tabled,,,
    expect:
      format: csv
      rows: |
        batch,file,position,copy_number,is_repeat,is_in_two_shards
        1,1,2,2,false,false
        2,1,1,1,true,false
        2,1,2,2,true,false
        2,1,3,3,false,false
        1,1,3,1,true,false
        3,2,1,1,true,true
        4,1,1,1,true,false
        6,1,1,1,false,false

  - name: the_most_detailed_format_and_the_newest_cost_table_stand
    model: int_bill_days
    given:
      - input: ref('int_bill_records')
        format: csv
        rows: |
          batch,file,source,billing_account_id,invoice_month,invoice_number,currency,problem
          1,1,detailed,A,2025-01,,USD,
          2,1,standard,A,2025-01,,USD,
          2,1,standard,A,2025-02,,USD,
          3,1,standard,B,2025-01,,USD,
          4,1,cost_table,,2025-02,1,USD,
          5,1,cost_table,,2025-02,2,EUR,
          6,1,cost_table,A,2025-03,3,USD,
          7,1,cost_table,A,2025-03,4,USD,
          8,1,cost_table,,2025-03,003,USD,
          9,1,cost_table,A,2025-04,5,USD,
          9,2,cost_table,A,2025-04,5E+00,USD,
          10,1,detailed,A,2025-04,,USD,unreadable
      - {input: "ref('int_bill_copies')", rows: []}
    expect:
      format: csv
      rows: |
        batch,file,invoice_month,row_count,is_standing,is_replaced
        1,1,2025-01,1,true,false
        2,1,2025-01,1,false,false
        2,1,2025-02,1,true,false
        3,1,2025-01,1,true,false
        4,1,2025-02,1,false,false
        5,1,2025-02,1,true,false
        6,1,2025-03,1,false,true
        7,1,2025-03,1,true,false
        8,1,2025-03,1,true,false
        9,1,2025-04,1,false,true
        9,2,2025-04,1,true,false
        10,1,2025-04,0,true,false

  - name: the_shipped_rules_know_each_kind_of_charge
    model: int_bill_skus
    given:
      - input: ref('sku_rules')
      - input: ref('int_bill_records')
        format: csv
        rows: |
          sku_key,service,sku,feature,cost_type
          1,BigQuery,Analysis,,regular
          2,BigQuery,Analysis (us-central1),DATA_TRANSFER_SERVICE,adjustment
          3,BigQuery,Analysis Slots Attribution,,regular
          4,BigQuery Reservation API,BigQuery Enterprise Edition for US (multi-region),,regular
          5,BigQuery Reservation API,BigQuery Enterprise Edition 1 Year for US (multi-region),,regular
          6,BigQuery Reservation API,BigQuery Enterprise Plus Edition 3 Years for EU (multi-region),,regular
          7,BigQuery Reservation API,BigQuery Standard Edition for Iowa (us-central1),,regular
          8,BigQuery Reservation API,BigQuery Standard Edition for Iowa (us-central1),BQ_STUDIO_NOTEBOOK,regular
          9,BigQuery Reservation API,BigQuery Enterprise Edition for US (multi-region),SPARK_PROCEDURE,regular
          10,BigQuery Reservation API,BigQuery Enterprise Edition for US (multi-region),DATA_TRANSFER_SERVICE,regular
          11,BigQuery Reservation API,BigQuery Enterprise Edition for US (multi-region),A_NEW_FEATURE,regular
          12,BigQuery Reservation API,BigQuery Flat Rate Monthly for US (multi-region),,regular
          13,BigQuery,Long Term Logical Storage,,regular
          14,BigQuery,Long-Term Physical Storage (US),,regular
          15,BigQuery,active storage,,regular
          16,BigQuery,Notebook SSD Storage (us-east4),,regular
          17,BigQuery Storage API,BigQuery Storage API - Write (us),,regular
          18,BigQuery Storage API,BigQuery Storage API - Read,,regular
          19,BigQuery,Streaming Insert,,regular
          20,BigQuery BI Engine,Capacity,,regular
          21,BigQuery,General Data Transfer Networking Traffic to Europe,,regular
          22,BigQuery,Analysis,,tax
          23,BigQuery,A charge that is new this year,,regular
          24,BigQuery,,,regular
    expect:
      format: csv
      rows: |
        sku_key,category,edition,price_sku,is_commitment
        1,on_demand,,on_demand,false
        2,on_demand,,on_demand,false
        3,slot_attribution,,,false
        4,slots,ENTERPRISE,enterprise,false
        5,slots,ENTERPRISE,enterprise_annual,true
        6,slots,ENTERPRISE_PLUS,enterprise_plus_three_year,true
        7,slots,STANDARD,standard,false
        8,notebooks,STANDARD,standard,false
        9,spark,ENTERPRISE,enterprise,false
        10,data_transfer,,,false
        11,other,,,false
        12,slots,,unknown_edition_monthly_flat_rate,true
        13,storage,,long_term_logical_storage,false
        14,storage,,long_term_physical_storage,false
        15,storage,,active_logical_storage,false
        16,notebooks,,,false
        17,write_api,,,false
        18,read_api,,,false
        19,streaming,,,false
        20,bi_engine,,,false
        21,network,,,false
        22,tax,,,false
        23,other,,,false
        24,other,,,false

  - name: the_newest_row_of_an_export_tells_which_days_are_provisional
    description: >
      A's June has late usage of May, and its export ends on the 6th. B's is settled by rows of July. C's rows of
      September say nothing of how June ended.
    model: int_bill_months
    given:
      - input: ref('int_bill_days')
        format: csv
        rows: |
          source,billing_account_id,invoice_month,currency,billing_date,last_billing_date,exported_until,readable_row_count,is_standing
          detailed,A,2025-06,USD,2025-05-31,2025-05-31,2025-06-02 00:00:00,1,true
          detailed,A,2025-06,USD,2025-06-02,2025-06-02,2025-06-03 00:00:00,1,true
          detailed,A,2025-06,USD,2025-06-05,2025-06-05,2025-06-06 06:59:00,1,true
          detailed,B,2025-06,USD,2025-06-30,2025-06-30,2025-07-01 12:00:00,1,true
          detailed,B,2025-07,USD,2025-07-02,2025-07-02,2025-07-03 07:00:00,1,true
          detailed,C,2025-06,USD,2025-06-30,2025-06-30,2025-07-01 12:00:00,1,true
          detailed,C,2025-09,USD,2025-09-01,2025-09-01,2025-09-02 12:00:00,1,true
    expect:
      format: csv
      rows: |
        billing_account_id,invoice_month,first_day,last_day,provisional_from,empty_day_count
        A,2025-06,2025-06-02,2025-06-05,2025-06-03,1
        B,2025-06,2025-06-30,2025-06-30,,29
        B,2025-07,2025-07-02,2025-07-02,2025-07-01,0
        C,2025-06,2025-06-30,2025-06-30,2025-06-29,28
        C,2025-09,2025-09-01,2025-09-01,2025-09-01,0

  - name: a_bad_row_with_no_month_counts_for_each_month_of_its_file
    description: File 1 has two months, file 2 is displaced, file 3 has only a bad row, and file 4 is no bill.
    model: int_bill_set_aside
    given:
      - input: ref('int_bill_days')
        format: csv
        rows: |
          batch,file,invoice_month,readable_row_count,is_standing
          1,1,2025-05,1,true
          1,1,2025-06,1,true
          1,2,2025-06,1,false
          1,3,,0,true
      - input: ref('int_bill_records')
        format: csv
        rows: |
          batch,file,position,invoice_month,currency,problem
          1,1,1,2025-06,USD,no cost
          1,1,2,2025-06,USD,no cost
          1,2,1,2025-06,USD,no cost
          1,3,1,,EUR,no month
      - input: ref('set_aside')
        format: csv
        rows: |
          batch,file,position
          1,1,1
          1,1,2
          1,1,3
          1,2,1
          1,3,1
          1,4,1
    expect:
      format: csv
      rows: |
        invoice_month,currency,row_count
        2025-06,USD,2
        2025-05,,1
        2025-06,,1
        ,EUR,1
