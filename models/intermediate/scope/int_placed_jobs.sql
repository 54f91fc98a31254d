-- A job belongs to the folders and organization that held its project when it was created. The folder_numbers of an
-- export are BigQuery's own word on that, so they beat the hierarchy files.
select
    jobs.{{ slotbook.all_columns_except(['project_number', 'folder_numbers']) }},
    coalesce(jobs.project_number, placements.project_number) as project_number,
    case when array_size(jobs.folder_numbers) > 0 then jobs.folder_numbers else placements.folder_numbers end
        as folder_numbers,
    coalesce(top_folders.organization_id, placements.organization_key) as organization_key,
    nullif(coalesce(top_folders.organization_id, placements.organization_key), 0) as organization_id
from {{ ref('int_jobs') }} as jobs
inner join {{ ref('int_project_periods') }} as placements
    on
        jobs.project_id = placements.project_id
        and jobs.creation_time >= placements.valid_from and jobs.creation_time < placements.valid_to
left join {{ ref('int_folder_placements') }} as top_folders
    on
        try_element_at(jobs.folder_numbers, -1) = top_folders.folder_number
        and jobs.creation_time >= top_folders.valid_from and jobs.creation_time < top_folders.valid_to
