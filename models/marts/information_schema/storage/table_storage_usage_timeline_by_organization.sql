select {{ slotbook.declared_columns() }}
from {{ slotbook.in_storage_scope(ref('int_placed_usage'), 'organization') }} as in_scope
