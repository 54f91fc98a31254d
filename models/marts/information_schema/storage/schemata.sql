with datasets as (
    select
        *,
        coalesce(location, case when region in ('us', 'eu') then upper(region) else region end) as known_location
    from {{ slotbook.snapshot_at_the_clock(ref('int_schemata_records')) }} as in_force
)

select {{ slotbook.declared_columns({'catalog_name': 'project_id', 'location': 'known_location'}) }}
from {{ slotbook.in_storage_scope('datasets', 'project') }} as in_scope
