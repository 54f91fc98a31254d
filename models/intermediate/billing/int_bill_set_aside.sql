{{ config(materialized='ephemeral') }}

with

days as (
    select * from {{ ref('int_bill_days') }}
),

bill_files as (
    select distinct
        batch,
        file
    from days
),

judged_rows as (
    select * from {{ ref('int_bill_records') }}
    where problem is not null
),

-- A line that `load` could not read at all is not among the records, and says nothing of its month.
bad_rows as (
    select
        set_aside.batch,
        set_aside.file,
        judged_rows.invoice_month,
        judged_rows.billing_account_id,
        judged_rows.currency,
        count(*) as row_count
    from {{ ref('set_aside') }} as set_aside
    inner join bill_files on set_aside.batch = bill_files.batch and set_aside.file = bill_files.file
    left join judged_rows
        on
            set_aside.batch = judged_rows.batch
            and set_aside.file = judged_rows.file
            and set_aside.position = judged_rows.position
    group by all
),

file_months as (
    select
        batch,
        file,
        invoice_month,
        bool_or(is_standing) as is_standing
    from days
    where readable_row_count > 0
    group by batch, file, invoice_month
)

select
    coalesce(bad_rows.invoice_month, file_months.invoice_month) as invoice_month,
    bad_rows.billing_account_id,
    bad_rows.currency,
    bad_rows.row_count
from bad_rows
left join file_months
    on
        bad_rows.batch = file_months.batch
        and bad_rows.file = file_months.file
        and coalesce(bad_rows.invoice_month = file_months.invoice_month, true)
where file_months.is_standing is not false
