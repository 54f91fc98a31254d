select
    region,
    coalesce(ddl, {{ slotbook.create_statement(
        'RESERVATION', ['reservation_name'],
        values={
            'slot_capacity': 'slot_capacity', 'ignore_idle_slots': 'ignore_idle_slots',
            'target_job_concurrency': 'nullif(target_job_concurrency, 0)',
            'autoscale_max_slots': 'nullif(autoscale.max_slots, 0)', 'max_slots': 'nullif(max_slots, 0)',
        },
        texts={'edition': 'edition', 'scaling_mode': 'scaling_mode', 'secondary_location': 'secondary_location'},
    ) }}) as ddl,
    project_id,
    coalesce(project_number, admin_project_number) as project_number,
    reservation_name,
    ignore_idle_slots,
    slot_capacity,
    target_job_concurrency,
    autoscale,
    edition,
    primary_location,
    secondary_location,
    original_primary_location,
    labels,
    reservation_group_path,
    max_slots,
    scaling_mode
from {{ slotbook.administered(ref('int_reservation_changes')) }} as changes
where {{ slotbook.is_current_state() }}
