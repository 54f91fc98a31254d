select
    project_id,
    region
from {{ ref('int_reservation_minute_records') }}
where problem is null
union
select
    project_id,
    region
from {{ ref('int_reservation_changes') }}
union
select
    project_id,
    region
from {{ ref('int_assignment_changes') }}
union
select
    project_id,
    region
from {{ ref('int_commitment_changes') }}
