{% macro placement_columns(row) -%}
    {#- The folder_numbers of an export are BigQuery's own word, so they beat the hierarchy files. -#}
    coalesce({{ row }}.project_number, placements.project_number) as project_number,
    case when array_size({{ row }}.folder_numbers) > 0 then {{ row }}.folder_numbers else placements.folder_numbers end
        as folder_numbers,
    coalesce(top_folders.organization_id, placements.organization_key) as organization_key
{%- endmacro %}


{% macro placement_joins(row, time) -%}
    inner join {{ ref('int_project_periods') }} as placements
        on
            {{ row }}.project_id = placements.project_id
            and {{ time }} >= placements.valid_from and {{ time }} < placements.valid_to
    left join {{ ref('int_folder_placements') }} as top_folders
        on
            try_element_at({{ row }}.folder_numbers, -1) = top_folders.folder_number
            and {{ time }} >= top_folders.valid_from and {{ time }} < top_folders.valid_to
{%- endmacro %}
