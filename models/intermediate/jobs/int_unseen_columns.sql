{{ config(materialized='ephemeral') }}

with findings as (
    select
        concat_ws(
            ',',
            {% for name, type in slotbook.job_columns().items() if name not in ['project_number', 'folder_numbers'] -%}
                case when not bool_or(coalesce({{ slotbook.has_value(name, type) }}, false)) then '{{ name }}' end
                {{- ',' if not loop.last }}
            {% endfor %}
        ) as names
    from {{ ref('int_job_events') }}
    where problem is null
),

empty_columns as (
    select explode(split(names, ',')) as column_name from findings
)

-- A column that an export lists was seen, even if it is empty.
select column_name from empty_columns
where column_name != ''
except
select column_name from {{ ref('int_export_columns') }}
where is_listed
