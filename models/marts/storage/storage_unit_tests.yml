unit_tests:
  - name: storage_is_priced_by_the_month_and_the_price_of_its_day_and_never_at_zero_for_want_of_one
    description: 8,847,360,000 MiB-seconds are 100 GiB for 24 hours.
    model: storage_costs
    given:
      - input: ref('int_storage_calendar')
        rows: [{billing_date: "2025-06-10", month_seconds: 2592000}, {billing_date: "2025-11-10", month_seconds: 2595600}]
      - input: ref('prices')
        format: csv
        rows: |
          region,sku,unit,valid_from,valid_to,price
          us,active_logical_storage,GiB-month,1900-01-01,9999-12-31,0.02
          us,active_physical_storage,GiB-month,1900-01-01,2025-07-01,0.03
          us,active_physical_storage,GiB-month,2025-07-01,9999-12-31,0.06
          us,long_term_physical_storage,GiB-month,1900-01-01,9999-12-31,0.015
      - input: ref('int_metered_storage')
        format: sql
        rows: |
          select
            cast(day as date) as billing_date, region, 'p' as project_id, 'd' as table_schema, table_name, billing_model,
            8847360000e0 as active_mib_seconds, 8847360000e0 * long_term as long_term_mib_seconds,
            cast(null as string) as estimate_reason, cast(null as string) as unpriced_reason,
            cast(null as timestamp) as snapshot_time
          from (values
            ('2025-06-10', 'us', 'june', 'logical', 0), ('2025-11-10', 'us', 'november', 'logical', 0),
            ('2025-06-10', 'us', 'compressed', 'physical', 2), ('2025-06-10', 'us', 'half_priced', 'logical', 1),
            ('2025-06-10', 'mars', 'far', 'logical', 0)
          ) as stored (day, region, table_name, billing_model, long_term)
      - input: ref('int_estimated_storage')
        format: sql
        rows: |
          select
            date '2025-06-10' as billing_date, 'us' as region, 'p' as project_id, 'd' as table_schema,
            'guess' as table_name, 'logical' as billing_model, 8847360000e0 as active_mib_seconds,
            0e0 as long_term_mib_seconds, 'snapshot' as estimate_reason, cast(null as string) as unpriced_reason,
            timestamp '2025-06-01' as snapshot_time
    expect:
      format: csv
      rows: |
        table_id,cost,is_estimated,unpriced_reason
        june,0.066666667,false,
        november,0.066574202,false,
        compressed,0.2,false,
        half_priced,,false,no_price
        far,,false,no_price
        guess,0.066666667,true,

  - name: a_warning_shows_the_line_for_the_storage_price_that_is_missing
    model: storage_warnings
    given:
      - {input: "ref('int_storage_snapshots')", rows: []}
      - {input: "ref('int_storage_sightings')", rows: [{region: mars}]}
      - {input: "ref('prices')", rows: [{region: mars, sku: active_logical_storage}]}
      - input: ref('skus')
        format: csv
        rows: |
          sku,unit
          on_demand,TiB
          active_logical_storage,GiB-month
          long_term_logical_storage,GiB-month
          active_physical_storage,GiB-month
      - input: ref('storage_costs')
        format: csv
        rows: |
          region,billing_model,is_estimated,unpriced_reason
          mars,logical,false,no_price
          mars,logical,true,no_price
          mars,logical,false,
    expect:
      rows:
        - table_count: 2
          message: >-
            There is no long_term_logical_storage price for mars. Add the line mars,long_term_logical_storage,PRICE under
            the header region,sku,price in the file prices.csv of the store, with PRICE per GiB-month.
