select
    region,
    admin_project_id,
    edition,
    hour_start
from {{ ref('int_reservation_bills') }}
group by region, admin_project_id, edition, hour_start
having sum(lent_slot_ms) != sum(borrowed_slot_ms)
    or bool_or(lent_slot_ms not between 0 and baseline_slot_ms or borrowed_slot_ms not between 0 and used_slot_ms)
