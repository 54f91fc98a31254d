{{ config(materialized='table', tags='every_load') }}

select
    files.batch,
    files.file,
    files.path,
    files.format,
    files.columns,
    files.leaves_nulls_out,
    files.default_region,
    files.default_project,
    files.valid_from,
    files.loaded_at,
    files.pinned_clock is not null as is_demo,
    files.record_count,
    files.skipped_count
from {{ slotbook.archived_files() }} as files
