{%- set organization_key = 'coalesce(own_folder.organization_id, periods.organization_key)' -%}

select
    jobs.{{ slotbook.all_columns_except(['project_number', 'folder_numbers']) }},
    coalesce(jobs.project_number, periods.project_number) as project_number,
    case
        when {{ slotbook.array_length('jobs.folder_numbers') }} > 0 then jobs.folder_numbers
        else periods.folder_numbers
    end as folder_numbers,
    {{ organization_key }} as organization_key,
    nullif({{ organization_key }}, 0) as organization_id
from {{ ref('int_jobs') }} as jobs
inner join {{ ref('int_project_periods') }} as periods
    on
        jobs.project_id = periods.project_id
        and jobs.creation_time >= periods.valid_from and jobs.creation_time < periods.valid_to
left join {{ ref('int_folder_placements') }} as own_folder
    on
        {{ slotbook.array_element('jobs.folder_numbers', -1) }} = own_folder.folder_number
        and jobs.creation_time >= own_folder.valid_from and jobs.creation_time < own_folder.valid_to
