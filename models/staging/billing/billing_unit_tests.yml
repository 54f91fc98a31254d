unit_tests:
  - name: an_export_row_reads_the_same_in_any_spelling
    model: stg_billing__export_rows
    given:
      - input: source('archive', 'billing_exports')
        format: sql
        rows: |
          select
            1 as batch, 1 as file, position, cast(null as string) as shard_set, split('cost', ' ') as columns,
            position = 1 as has_resource_column, '{"service": {"description": "BigQuery"}, ' || fields || '}' as record
          from (values
            (1, '"cost": 0.012256, "currency": "CHF", "invoice": {"month": "202507"}, "usage_start_time":
              "2025-07-01 06:00:00 UTC", "credits": [{"amount": -0.002}, {"amount": -0.000256}]'),
            (2, '"cost": "1.2256E-2", "currency": " chf", "invoice": {"month": 202507}, "usage_start_time":
              1751349600000000, "credits": [{"amount": "-2.56e-4"}, {"amount": "-0.002"}]'),
            (3, '"cost": "-98765432109.876007", "currency": "IDR", "invoice": {"month": "2025-07"}, "usage_start_time":
              "2025-07-01T09:00:00+02:00", "credits": null')
          ) as records (position, fields)
    expect:
      format: csv
      rows: |
        position,source,invoice_month,billing_date,currency,gross_cost,credits,problem
        1,detailed,2025-07,2025-06-30,CHF,0.012256,-0.002256,
        2,standard,2025-07,2025-06-30,CHF,0.012256,-0.002256,
        3,standard,2025-07,2025-07-01,IDR,-98765432109.876,0,

  - name: a_bad_export_row_gets_a_reason
    model: stg_billing__export_rows
    given:
      - input: source('archive', 'billing_exports')
        format: sql
        rows: |
          select
            1 as batch, 1 as file, position, cast(null as string) as shard_set, split('cost', ' ') as columns,
            true as has_resource_column,
            replace(
              '{"service": {"id": "24E6"}, "cost": 1, "credits": [], "currency": "USD", "invoice": {"month": "202506"}, '
              || '"usage_start_time": "2025-06-02 18:00:00", "labels": [], "usage": {"amount": 7}}', good, bad
            ) as record
          from (values
            (1, '"cost": 1', '"cost": null'),
            (2, '"cost": 1', '"cost": "1,5"'),
            (3, '"cost": 1', '"cost": "1e30"'),
            (4, '"credits": []', '"credits": "some"'),
            (5, '"credits": []', '"credits": [{"amount":"x"}]'),
            (6, 'USD', 'dollars'),
            (7, 'USD', ''),
            (8, '202506', '202513'),
            (9, '"month"', '"publisher_type"'),
            (10, '2025-06-02 18:00:00', 'noon'),
            (11, '2025-06-02', '1970-01-01'),
            (12, '"labels": []', '"labels": "team"'),
            (13, '"amount": 7', '"amount": "lots"'),
            (14, '"credits": []', '"credits": "NULL"')
          ) as records (position, good, bad)
    expect:
      rows:
        - {position: 1, problem: the row of the bill has no cost}
        - {position: 2, problem: "cost is not an amount of money: 1,5"}
        - {position: 3, problem: "cost is not an amount of money: 1e30"}
        - {position: 4, problem: "credits is not a JSON array: some"}
        - {position: 5, problem: 'a credit has no amount of money: [{"amount":"x"}]'}
        - {position: 6, problem: "currency is not a code such as USD: dollars"}
        - {position: 7, problem: the row of the bill has no currency}
        - {position: 8, problem: "invoice.month is not a month such as 202506: 202513"}
        - {position: 9, problem: the row of the bill has no invoice.month}
        - {position: 10, problem: "usage_start_time is not a time: noon"}
        - {position: 11, problem: usage_start_time or export_time is outside the years 2010 to 2199}
        - {position: 12, problem: "labels is not a JSON array: team"}
        - {position: 13, problem: "usage.amount is not a number: lots"}
        - {position: 14, problem: null}

  - name: a_cost_table_has_credits_as_rows_and_may_lack_dates
    model: stg_billing__cost_table_rows
    given:
      - input: source('archive', 'cost_tables')
        format: sql
        rows: |
          select
            1 as batch, 1 as file, position,
            '{"service_description": "BigQuery", "currency": "EUR", "invoice_month": "2024-02", ' || fields || '}'
              as record
          from (values
            (1, '"unrounded_cost": "1125.004", "cost": "1125.00", "usage_amount": "200", "usage_start_date":
              "2024-01-31", "usage_end_date": "2024-02-10"'),
            (2, '"cost": "-25", "credit_type": "PROMOTION", "usage_amount": "200"'),
            (3, '"cost": "-3", "credit_type": ""'),
            (4, '"unrounded_cost": "#VALUE!", "cost": "3"'),
            (5, '"cost": "3", "usage_start_date": "2024-02-30"')
          ) as records (position, fields)
    expect:
      format: csv
      rows: |
        position,billing_date,last_billing_date,priced_amount,gross_cost,credits,problem
        1,2024-01-31,2024-02-10,200,1125.004,0,
        2,2024-02-01,2024-02-29,,0,-25,
        3,2024-02-01,2024-02-29,,-3,0,
        4,2024-02-01,2024-02-29,,,0,cost is not an amount of money: #VALUE!
        5,2024-02-01,2024-02-29,,3,0,the usage start date is not a date such as 2025-06-01: 2024-02-30
