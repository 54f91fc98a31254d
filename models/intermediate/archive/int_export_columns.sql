{{ config(materialized='ephemeral') }}

with wanted (column_name) as (
    values
    {%- for name in slotbook.job_columns() %}
        ('{{ name }}'){{ ',' if not loop.last }}
    {%- endfor %}
)

select
    files.batch,
    files.file,
    wanted.column_name,
    array_contains(files.columns, wanted.column_name) as is_listed,
    files.leaves_nulls_out and not array_contains(files.columns, wanted.column_name) as is_assumed_null
from {{ ref('int_loaded_files') }} as files
cross join wanted
where array_contains(files.columns, 'job_id')
