{{ config(materialized='table') }}

select
    view_name,
    region,
    project_id,
    snapshot_time as seen_at,
    project_number,
    folder_numbers
from {{ ref('int_storage_snapshots') }}
union all
select
    'TABLE_STORAGE_USAGE_TIMELINE' as view_name,
    region,
    project_id,
    {{ slotbook.midday('usage_date') }} as seen_at,
    max(project_number) as project_number,
    max(folder_numbers) as folder_numbers
from {{ ref('int_dataset_usage_days') }}
group by region, project_id, usage_date
