select
    rules.finding,
    missing.message
from {{ ref('finding_rules') }} as rules
inner join {{ ref('missing_inputs') }} as missing
    on contains(' ' || rules.needed_columns || ' ', ' ' || missing.column_name || ' ')
where missing.table_name = 'findings'
union all
select
    finding,
    message
from {{ ref('int_storage_finding_gaps') }}
