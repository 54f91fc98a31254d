select {{ slotbook.declared_columns() }}
from {{ slotbook.in_storage_scope(ref('int_placed_tables'), 'folder') }} as in_scope
