with dataset_options as (
    select * from {{ slotbook.snapshot_at_the_clock(ref('int_schemata_option_records')) }} as in_force
)

select {{ slotbook.declared_columns({'catalog_name': 'project_id'}) }}
from {{ slotbook.in_storage_scope('dataset_options', 'project') }} as in_scope
