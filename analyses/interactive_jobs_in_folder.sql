-- How far each interactive job in the folder had got. Try it at slotbook_as_of 2019-10-10 00:00:05.
with interactive as (
    select * from {{ ref('region_us__jobs_by_folder') }}
    where priority != 'BATCH'
)

select
    job_id,
    creation_time,
    state
from interactive
order by creation_time
