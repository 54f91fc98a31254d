{{ config(materialized='table') }}

select
    batch,
    file,
    default_region,
    default_project,
    -- JSON Lines leave NULL keys out, so there an absent key is a NULL and not a missing column.
    leaves_nulls_out or array_contains(files.columns, 'reservation_id') as has_reservation_column,
    leaves_nulls_out or array_contains(files.columns, 'statement_type') as has_statement_type_column,
    array_contains(files.columns, 'total_bytes_billed') as lists_billed_bytes,
    array_contains(files.columns, 'referenced_tables') as lists_referenced_tables
from {{ slotbook.archived_files() }} as files
