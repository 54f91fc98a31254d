select
    project_id,
    project_number,
    folder_numbers,
    organization_id
from {{ ref('int_project_placements') }}
where valid_to = {{ slotbook.end_of_time() }} and (is_complete or has_no_organization)
