{% macro scope_of_projects_with(records, retention_days) -%}
{%- set choose = 'Choose the current project with --project.' %}
{%- set place = 'Load the project and folder lists that place it.' %}

-- With no project chosen, every project that has {{ records }} is a candidate, and a scope stands if they all agree on it.
with candidates as (
    select
        *,
        coalesce(project_id = {{ slotbook.current_project() }}, has_{{ records }}) as is_candidate,
        try_element_at(folder_numbers, 1) as folder_number
    from {{ ref('int_project_periods') }}
    where valid_from <= {{ slotbook.clock() }} and valid_to > {{ slotbook.clock() }}
),

summary as (
    select
        {{ slotbook.current_project() }} as chosen_project_id,
        min(project_id) filter (where is_candidate) as first_project_id,
        count(*) filter (where is_candidate) as project_count,
        case
            when count(*) filter (where is_candidate) = 0 then max(assumed_organization_key)
            else max(organization_key) filter (where is_candidate)
        end as organization_key,
        max(folder_number) filter (where is_candidate) as folder_number,
        coalesce(bool_or(is_placed) filter (where is_candidate), false) as is_placed,
        coalesce(bool_and(has_no_organization) filter (where is_candidate), false) as has_no_organization,
        coalesce(
            min(coalesce(organization_key, -1)) filter (where is_candidate)
            < max(coalesce(organization_key, -1)) filter (where is_candidate),
            false
        ) as has_many_organizations,
        coalesce(
            min(coalesce(folder_number, -1)) filter (where is_candidate)
            < max(coalesce(folder_number, -1)) filter (where is_candidate),
            false
        ) as has_many_folders,
        count(*) filter (where is_candidate or {{ slotbook.current_project() }} is not null) = 0 as is_empty
    from candidates
)

select
    {{ slotbook.clock() }} as clock,
    cast({{ retention_days }} as bigint) as retention_days,
    '{{ slotbook.billing_time_zone() }}' as billing_time_zone,
    coalesce(chosen_project_id, case when project_count = 1 then first_project_id end) as project_id,
    case when not has_many_organizations then organization_key end as organization_key,
    case when not has_many_organizations then nullif(organization_key, 0) end as organization_id,
    case when not has_many_folders then folder_number end as folder_number,
    project_count > 1 as has_many_projects,
    has_many_folders,
    has_many_organizations,
    case
        when
            project_count > 1
            then 'The store has {{ records }} of ' || cast(project_count as string) || ' projects. {{ choose }}'
    end as project_problem,
    case
        when has_many_folders then 'The projects in the store have different parent folders. {{ choose }}'
        when folder_number is not null or is_empty then null
        when is_placed then 'Project ' || first_project_id || ' has no parent folder, so it has no folder views.'
        else 'The parent folder of project ' || coalesce(chosen_project_id, first_project_id, '(none)')
            || ' is not known. {{ place }}'
    end as folder_problem,
    case
        when has_many_organizations then 'The projects in the store are not all in one organization. {{ choose }}'
        when organization_key is not null or is_empty then null
        when has_no_organization then 'Project ' || first_project_id || ' is in no organization.'
        when coalesce(chosen_project_id, first_project_id) is not null
            then
                'The store knows several organizations, but not that of project '
                || coalesce(chosen_project_id, first_project_id) || '. {{ place }}'
    end as organization_problem
from summary
{%- endmacro %}
