{% set any_route = 'slotbook pull, audit logs and an export of any JOBS view with that column have it.' %}
{#- Each input: the test that a job has it, the marts that need it, and where to get it. -#}
{% set job_inputs = {
    'user_email': ('user_email is not null', 'costs_by_owner cost_movers slot_holders', any_route),
    'labels': ('array_size(labels) > 0', 'costs_by_owner dbt_model_costs bi_tool_costs', any_route),
    'error_result': ('error_result.reason is not null', 'failures', any_route),
    'referenced_tables': ('array_size(referenced_tables) > 0', 'table_usage unread_tables', any_route),
    'destination_table': ('destination_table.table_id is not null', 'table_usage unread_tables', any_route),
    'start_time': ('start_time is not null', 'queued_jobs slot_holders', any_route),
    'total_bytes_billed': ('total_bytes_billed is not null', 'pricing_comparison on_demand_projects', any_route),
    'total_slot_ms': (
        'total_slot_ms is not null', 'pricing_comparison reservation_utilization slot_holders failures', any_route,
    ),
    'query': (
        'query is not null', 'dbt_model_costs bi_tool_costs repeated_queries',
        'slotbook pull, audit logs and an export of JOBS_BY_PROJECT have it. JOBS_BY_ORGANIZATION does not.',
    ),
    'query_info': (
        'query_info.query_hashes.normalized_literals is not null', 'repeated_queries cost_movers',
        'Only an export of a JOBS view has its query hashes. Without them, only queries with the same text match.',
    ),
} %}
{% set other_inputs = {
    'slot_capacity': (
        'reservation_utilization on_demand_projects',
        'An export of RESERVATIONS_TIMELINE or RESERVATION_CHANGES has it.',
    ),
    'folder_numbers': (
        'costs_by_owner',
        'slotbook pull, gcloud projects list and an export of JOBS_BY_FOLDER tell the folder of each project.',
    ),
} %}

with

jobs as (
    select
        {%- for name, (is_set, _, _) in job_inputs.items() %}
            count(*) filter (where {{ is_set }}) > 0 as has_{{ name }},
        {%- endfor %}
        count(*) filter (where array_size(folder_numbers) > 0) > 0 as has_folder_numbers,
        count(*) filter (where source in ('rest', 'audit') and not is_redacted) > 0 as has_whole_records
    from {{ ref('int_jobs') }}
),

loaded as (
    {% for name in job_inputs | list + ['folder_numbers'] %}
        select '{{ name }}' as column_name from jobs
        where has_{{ name }}
        union all
    {% endfor %}
    -- A column that was loaded and is empty is an answer: no job failed, or none has a label.
    select column_name from {{ ref('int_export_columns') }}
    where is_listed
    union all
    select whole.column_name
    from (values ('labels'), ('error_result'), ('referenced_tables'), ('destination_table')) as whole (column_name)
    cross join jobs
    where jobs.has_whole_records
    union all
    select 'slot_capacity' as column_name from {{ ref('int_held_periods') }}
    union all
    select 'folder_numbers' as column_name from {{ ref('int_project_placements') }}
),

needs (table_name, column_name, route) as (
    values
    {%- for name, input in dict(job_inputs, **other_inputs).items() %}
        {%- set is_last_input = loop.last %}
        {%- for table_name in input[-2].split() %}
            ('{{ table_name }}', '{{ name }}', '{{ input[-1] }}'){{ ',' if not (is_last_input and loop.last) }}
        {%- endfor %}
    {%- endfor %}
)

select
    table_name,
    column_name,
    column_name || ' was never loaded. ' || route as message
from needs
where column_name not in (select loaded.column_name from loaded)
