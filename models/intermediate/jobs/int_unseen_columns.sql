{{ config(materialized='ephemeral') }}

{%- set findings = [] %}
{%- for name, type in slotbook.job_columns().items() if name not in ['project_number', 'folder_numbers'] %}
    {%- set has_value = slotbook.has_value(name, type) %}
    {%- do findings.append("case when not bool_or(coalesce(%s, false)) then '%s' end" % (has_value, name)) %}
{%- endfor %}

with empty_columns as (
    select explode(names) as column_name
    from (
        select {{ slotbook.array_of(findings) }} as names
        from {{ ref('int_job_events') }}
        where problem is null
    ) as findings
)

-- A column that an export lists was seen, even if it is empty.
select column_name from empty_columns
where column_name is not null
except
select column_name from {{ ref('int_export_columns') }}
where is_listed
