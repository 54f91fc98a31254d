select {{ slotbook.declared_columns() }}
from {{ ref('int_current_seconds') }}
where is_in_folder
