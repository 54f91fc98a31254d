-- A job belongs to the folders and organization that held its project when it was created.
select
    jobs.{{ slotbook.all_columns_except(['project_number', 'folder_numbers']) }},
    {{ slotbook.placement_columns('jobs') }},
    nullif(coalesce(top_folders.organization_id, placements.organization_key), 0) as organization_id
from {{ ref('int_jobs') }} as jobs
{{ slotbook.placement_joins('jobs', 'jobs.creation_time') }}
