-- The slots that each reservation used and held per minute, for jobs of the last day.
-- Try it at slotbook_as_of 2021-06-09 21:31:45.
with used as (
    select
        reservation_id,
        date_trunc('minute', period_start) as period_start,
        sum(period_slot_ms) / 60000 as average_slots
    from {{ ref('region_us__jobs_timeline_by_organization') }}
    where {{ slotbook.is_not_script() }} and job_creation_time + interval '1' day >= {{ slotbook.clock() }}
    group by all
)

select
    period_start,
    reservation_id,
    used.average_slots,
    held.slots_assigned,
    held.slots_max_assigned
from used
inner join {{ ref('region_us__reservations_timeline') }} as held using (reservation_id, period_start)
order by period_start desc, reservation_id asc
