{{ config(materialized='table') }}

select
    region,
    project_id,
    table_schema,
    usage_date,
    max(project_number) as project_number,
    max(folder_numbers) as folder_numbers,
    case when max(physical_usage) > 0 then 'physical' when max(logical_usage) > 0 then 'logical' end as billing_model
from {{ ref('int_storage_usage') }}
group by region, project_id, table_schema, usage_date
