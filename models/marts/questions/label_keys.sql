with

used as (
    select explode({{ slotbook.label_keys('labels') }}) as label_key from {{ ref('int_jobs') }}
)

select
    label_key,
    count(*) as job_count
from used
where label_key is not null
group by label_key
