-- Each Connected Sheets job of the last 30 days, newest first. Try it at slotbook_as_of 2025-11-06 12:00:00.
with finished as (
    select * from {{ ref('region_us__jobs_by_organization') }}
    where end_time is not null and {{ slotbook.is_not_script() }}
)

select
    job_id,
    creation_time,
    user_email,
    project_id,
    total_bytes_billed,
    total_slot_ms
from finished
where
    {{ slotbook.bi_tool_of('job_id', 'labels', "''") }} = 'connected_sheets'
    and creation_time + interval '30' day >= {{ slotbook.clock() }}
order by creation_time desc
