with typed as (
    {{ slotbook.typed_storage_export('schemata_option_exports', ['schema_name', 'option_name']) }}
),

-- An option's value is a SQL literal, so text may keep its quotes.
unquoted as (
    select
        *,
        lower(trim(replace(replace(coalesce(option_value, ''), '"', ''), chr(39), ''))) as bare_value
    from typed
),

settings as (
    select
        *,
        case when option_name = 'storage_billing_model' then bare_value end as billing_model,
        case when option_name = 'max_time_travel_hours' then {{ slotbook.parse_integer('bare_value') }} end
            as time_travel_hours
    from unquoted
)

select
    {{ slotbook.all_columns_except(['bare_value', 'problem']) }},
    case
        when problem is not null then problem
        when billing_model not in ('logical', 'physical')
            then 'storage_billing_model is not LOGICAL or PHYSICAL: ' || left(bare_value, 60)
        when option_name = 'max_time_travel_hours' and coalesce(time_travel_hours, 0) not between 48 and 168
            then 'max_time_travel_hours is not between 48 and 168: ' || left(bare_value, 60)
    end as problem
from settings
