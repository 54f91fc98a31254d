with

months as (
    select * from {{ ref('int_bill_months') }}
),

days as (
    select * from {{ ref('int_bill_days') }}
    where readable_row_count > 0
),

-- Other records of the same money: a less detailed format, or a cost table that a newer one replaced.
rivals as (
    select
        months.month_key,
        days.source,
        days.is_replaced,
        sum(days.cost) as cost,
        cast(sum(days.cost) as decimal(28, 9)) - months.cost as excess,
        -- An export cuts each row off at six decimals, and a cost table may round each to a cent.
        0.01 + months.row_count * 1e-6
        + sum(case when days.source = 'cost_table' then days.rounded_row_count else 0 end) * 0.005 as tolerance
    from months
    inner join days
        on
            months.invoice_month = days.invoice_month
            and months.currency = days.currency
            and coalesce(months.billing_account_id = days.billing_account_id, true)
    where not days.is_standing and (not days.is_replaced or months.source = 'cost_table')
    group by
        months.month_key, months.row_count, months.cost, days.source, days.is_replaced,
        case when days.is_replaced then concat_ws(':', days.batch, days.file) end
),

compared as (
    select
        month_key,
        max(cost) filter (where is_replaced and abs(excess) > tolerance) as replaced_cost,
        max(cost) filter (where source = 'standard' and abs(excess) > tolerance) as standard_cost,
        max(cost) filter (where source = 'cost_table' and not is_replaced and abs(excess) > tolerance) as table_cost,
        bool_or(source = 'cost_table' and not is_replaced and abs(excess) <= tolerance) as is_confirmed
    from rivals
    group by month_key
),

-- A row is not known for a repeat if one of its two files lacks a column.
unlike_files as (
    select distinct
        one.invoice_month,
        one.currency,
        one.billing_account_id
    from days as one
    inner join days as other
        on
            one.invoice_month = other.invoice_month
            and one.billing_date = other.billing_date
            and one.source = other.source
            and coalesce(one.billing_account_id = other.billing_account_id, true)
    where one.is_standing and one.column_set != other.column_set
),

set_aside as (
    select
        months.month_key,
        cast(sum(bad_rows.row_count) as bigint) as row_count
    from months
    inner join {{ ref('int_bill_set_aside') }} as bad_rows
        on
            coalesce(months.invoice_month = bad_rows.invoice_month, true)
            and coalesce(months.currency = bad_rows.currency, true)
            and coalesce(months.billing_account_id = bad_rows.billing_account_id, true)
    group by months.month_key
),

judged as (
    select
        months.*,
        compared.replaced_cost,
        compared.standard_cost,
        compared.table_cost,
        months.source = 'cost_table' or coalesce(compared.is_confirmed, false) as is_final,
        unlike_files.invoice_month is not null as has_unlike_files,
        coalesce(set_aside.row_count, 0) as set_aside_row_count
    from months
    left join compared on months.month_key = compared.month_key
    left join set_aside on months.month_key = set_aside.month_key
    left join unlike_files
        on
            months.invoice_month = unlike_files.invoice_month
            and months.currency = unlike_files.currency
            and months.billing_account_id is not distinct from unlike_files.billing_account_id
)

select
    invoice_month,
    billing_account_id,
    currency,
    source,
    first_day,
    last_day,
    case when not is_final then provisional_from end as provisional_from,
    row_count,
    cast(cost as decimal(38, 9)) as cost,
    cast(gross_cost as decimal(38, 9)) as gross_cost,
    cast(credits as decimal(38, 9)) as credits,
    exported_until,
    set_aside_row_count,
    -- A sentence with a NULL in it is NULL, and is left out.
    nullif(concat_ws(
        ' ',
        'The cost table says ' || {{ slotbook.money_in_words('table_cost') }} || ', but the ' || source
        || ' export, which counts, has ' || {{ slotbook.money_in_words('cost') }} || '.',
        'The standard export says ' || {{ slotbook.money_in_words('standard_cost') }}
        || ', but the detailed export, which counts, has ' || {{ slotbook.money_in_words('cost') }}
        || '. A file with no resource column is taken for the standard one.',
        'This cost table replaced one of ' || {{ slotbook.money_in_words('replaced_cost') }}
        || '. Unload the one that is not the whole invoice.',
        case when not is_final then 'The export has no rows for ' end
        || {{ slotbook.count_in_words('nullif(empty_day_count, 0)', 'day') }} || ' of the month'
        || coalesce(' (it runs from ' || cast(first_day as string) || ' to ' || cast(last_day as string) || ')', '')
        || ', so the total may be short.',
        'With ' || {{ slotbook.count_in_words('nullif(set_aside_row_count, 0)', 'row') }}
        || ' set aside, the total may be short: see slotbook.set_aside. Unload a file that you have since mended.',
        'The total leaves out ' || {{ slotbook.count_in_words('nullif(shard_repeat_count, 0)', 'row') }}
        || ' that another shard of the same export has too. If the shards are all of one run, join them into one file'
        || ' and load that in their place.',
        case when has_unlike_files then 'Files with different columns cover the same days' end
        || ', so a row may count twice. Unload the one with fewer.',
        'This is the sum of ' || case when invoice_count > 1 then cast(invoice_count as string) end
        || ' invoices. If one was cancelled, unload its cost table.'
    ), '') as warning
from judged
