-- A minute that appeared twice would be billed twice.
select
    region,
    project_id,
    reservation_name,
    period_start
from {{ ref('int_reservation_minutes') }}
group by region, project_id, reservation_name, period_start
having count(*) > 1
