{{ config(materialized='table') }}

{%- set sizes = [
    'active_logical_gib', 'long_term_logical_gib', 'active_physical_gib', 'long_term_physical_gib', 'time_travel_gib',
] %}

-- The parts of one export end together, so `valid_to` stands for the whole of it.
select
    sizes.region,
    sizes.project_id,
    sizes.dataset_id,
    snapshots.valid_to,
    max(snapshots.snapshot_time) as snapshot_time,
    -- Copies show their full size, and are left out. One unknown size makes the sum unknown.
    {%- for size in sizes %}
        case when bool_and(is_copy or {{ size }} is not null) then sum({{ size }}) filter (where not is_copy) end
            as {{ size }},
    {%- endfor %}
    count(*) filter (where not is_deleted and not is_copy) as table_count,
    count(*) filter (where not is_deleted and is_copy) as copy_count,
    coalesce(sum(active_physical_gib) filter (where is_deleted and not is_copy), 0) as deleted_gib
from {{ ref('int_table_sizes') }} as sizes
inner join {{ ref('int_storage_snapshots') }} as snapshots on sizes.snapshot_key = snapshots.snapshot_key
group by sizes.region, sizes.project_id, sizes.dataset_id, snapshots.valid_to
