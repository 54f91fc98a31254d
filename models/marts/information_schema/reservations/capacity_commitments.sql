select
    region,
    coalesce(ddl, {{ slotbook.create_statement(
        'CAPACITY', ['capacity_commitment_id'],
        values={'slot_count': 'slot_count'},
        texts={'plan': 'commitment_plan', 'renewal_plan': 'renewal_plan', 'edition': 'edition'},
    ) }}) as ddl,
    project_id,
    coalesce(project_number, admin_project_number) as project_number,
    capacity_commitment_id,
    commitment_plan,
    state,
    slot_count,
    edition,
    is_flat_rate,
    renewal_plan
from {{ slotbook.administered(ref('int_commitment_changes')) }} as changes
where {{ slotbook.is_current_state() }} and state is distinct from 'FAILED'
