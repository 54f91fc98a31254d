-- Who scans most through Connected Sheets, over 30 days. Try it at slotbook_as_of 2025-03-31.
select
    user_email,
    count(*) as job_count,
    sum(total_bytes_billed) as billed_bytes,
    sum(total_slot_ms) as slot_ms
from {{ ref('region_us__jobs_by_organization') }}
where
    {{ slotbook.bi_tool_of('job_id', 'labels', "''") }} = 'connected_sheets'
    and end_time is not null
    and {{ slotbook.is_not_script() }}
    and creation_time + interval '30' day >= {{ slotbook.clock() }}
group by user_email
order by billed_bytes desc
