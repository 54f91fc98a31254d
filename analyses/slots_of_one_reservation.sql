-- The slots that prod01 used and held per minute, for jobs of the last day.
-- Try it at slotbook_as_of 2021-06-08 22:00:00.
select
    held.period_start,
    sum(seconds.period_slot_ms) / 60000 as average_slots,
    held.slots_assigned,
    held.slots_max_assigned
from {{ ref('region_us__reservations_timeline') }} as held
inner join {{ ref('region_us__jobs_timeline_by_organization') }} as seconds
    on held.reservation_id = seconds.reservation_id and held.period_start = date_trunc('minute', seconds.period_start)
where
    held.reservation_id = 'prod01'
    and {{ slotbook.is_not_script('seconds.statement_type') }}
    and seconds.job_creation_time + interval '1' day >= {{ slotbook.clock() }}
group by all
order by held.period_start desc
