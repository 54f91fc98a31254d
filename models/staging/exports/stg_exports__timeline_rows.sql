{%- set job_columns = slotbook.job_columns() -%}
{%- set columns = {
    'region': 'string', 'location': 'string', 'period_start': 'timestamp', 'period_slot_ms': 'bigint',
    'period_shuffle_ram_usage_ratio': 'double', 'period_estimated_runnable_units': 'bigint',
    'job_creation_time': 'timestamp', 'job_start_time': 'timestamp', 'job_end_time': 'timestamp',
} -%}
{%- for name in slotbook.timeline_job_columns() -%}
    {%- do columns.update({name: job_columns[name]}) -%}
{%- endfor -%}
{%- set longest_days = slotbook.longest_job_days(slotbook.may_be_continuous()) %}

with renamed as (
    select
        {% for name in slotbook.timeline_job_columns() if name != 'project_id' -%}
            {{ slotbook.conformed('exported.' ~ name, job_columns[name]) }} as {{ name }},
        {% endfor -%}
        coalesce(nullif(exported.project_id, ''), files.default_project) as project_id,
        coalesce(nullif(exported.region, ''), nullif(exported.location, ''), files.default_region) as region,
        exported.job_creation_time as creation_time,
        exported.job_start_time as start_time,
        exported.job_end_time as end_time,
        cast(null as bigint) as total_slot_ms,
        date_trunc('second', exported.period_start) as period_start,
        exported.period_slot_ms,
        exported.period_shuffle_ram_usage_ratio,
        exported.period_estimated_runnable_units,
        files.has_reservation_column,
        files.has_statement_type_column,
        exported.batch,
        exported.file,
        exported.position,
        exported.problem as type_problem
    from {{ slotbook.export_rows('timeline_exports', columns) }} as exported
    left join {{ ref('stg_exports__files') }} as files on exported.batch = files.batch and exported.file = files.file
)

select
    {{ slotbook.all_columns_except(['type_problem', 'total_slot_ms']) }},
    coalesce(
        type_problem,
        {{ slotbook.job_problem(slotbook.may_be_continuous()) }},
        case
            when period_start is null then 'the row has no period_start'
            when period_slot_ms < 0 then 'period_slot_ms is negative'
            when
                period_start not between creation_time - interval '1' minute
                and creation_time + {{ longest_days }} * interval '1' day
                then 'period_start is far outside the life of its job'
        end
    ) as problem
from renamed
