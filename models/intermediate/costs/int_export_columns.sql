{{ config(materialized='table') }}

{%- set column_names = ['reservation_id', 'statement_type', 'labels', 'error_result', 'referenced_tables',
    'destination_table'] %}

select
    files.batch,
    files.file,
    wanted.column_name,
    array_contains(files.columns, wanted.column_name) as is_listed,
    files.leaves_nulls_out and not array_contains(files.columns, wanted.column_name) as is_assumed_null
from {{ slotbook.archived_files() }} as files
cross join
    (
        values (
            '
        {{ column_names | join("'), ('") }}'
        )
    ) as wanted (column_name)
where array_contains(files.columns, 'job_id')
