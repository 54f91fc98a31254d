{%- set job_columns = slotbook.job_columns() -%}
{%- set columns = dict(job_columns, region='string', location='string') -%}
{%- set table_columns = {} -%}
{%- for name, type in columns.items() -%}
    {%- do table_columns.update({name: type if type is string else slotbook.json_type(type)}) -%}
{%- endfor %}

with exported as (
    select * from {{ slotbook.export_rows('job_exports', columns) }} as from_text
    union all
    select
        {% for name, type in columns.items() -%}
            {{ slotbook.without_null_word(name, name) if type == 'string' else name }} as {{ name }},
        {% endfor -%}
        batch,
        file,
        position,
        cast(null as string) as problem
    from {{ slotbook.archived_tables('job_export_tables', table_columns) }} as from_parquet
),

events as (
    select
        {% for name, type in job_columns.items() if name != 'project_id' -%}
            {{ 'exported.' ~ name if type is string else slotbook.conformed('exported.' ~ name, type) }} as {{ name }},
        {% endfor -%}
        coalesce(nullif(exported.project_id, ''), files.default_project) as project_id,
        coalesce(nullif(exported.region, ''), nullif(exported.location, ''), files.default_region) as region,
        files.has_reservation_column,
        files.has_statement_type_column,
        files.lists_referenced_tables as has_table_list,
        -- The views write 0 for a query that read nothing, and NULL where row-level security hides what it read.
        {{ slotbook.names_where({'hidden bytes': 'files.lists_billed_bytes and exported.total_bytes_billed is null
            and exported.end_time is not null and array_size(exported.referenced_tables) > 0'}) }} as feature_traces,
        'export' as source,
        exported.batch,
        exported.file,
        exported.position,
        exported.problem
    from exported
    left join {{ ref('stg_exports__files') }} as files on exported.batch = files.batch and exported.file = files.file
)

select {{ slotbook.job_event_columns(without=[
    'child_job_count', 'observed_time', 'is_redacted', 'source_tables', 'is_query_truncated', 'model_type', 'is_spark',
    'write_disposition', 'ddl_operation',
]) }}
from events
