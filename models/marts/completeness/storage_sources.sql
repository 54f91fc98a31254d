select
    region,
    view_name,
    count(*) as project_count,
    min(first_day) as first_day,
    max(last_day) as last_day
from {{ ref('storage_projects') }}
group by region, view_name
