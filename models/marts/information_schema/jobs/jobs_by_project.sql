select {{ slotbook.declared_columns() }}
from {{ ref('int_current_jobs') }}
where is_in_project
