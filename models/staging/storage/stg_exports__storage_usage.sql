with typed as (
    {{ slotbook.typed_storage_export('storage_usage_exports', ['table_schema', 'table_name']) }}
),

-- Tools that have no type for dates add midnight, or write a count since 1970.
dated as (
    select
        *,
        case
            when usage_date like '____-__-__%' then try_cast(left(usage_date, 10) as date)
            else cast({{ slotbook.parse_timestamp('usage_date') }} as date)
        end as parsed_date
    from typed
)

select
    {{ slotbook.all_columns_except(['snapshot_time', 'usage_date', 'parsed_date', 'problem']) }},
    parsed_date as usage_date,
    case
        when problem is not null then problem
        when usage_date is null then 'it has no usage_date'
        when coalesce(year(parsed_date), 0) not between 2010 and 2099
            then 'usage_date is not a date like 2025-06-01, from 2010 to 2099: ' || left(usage_date, 60)
    end as problem
from dated
