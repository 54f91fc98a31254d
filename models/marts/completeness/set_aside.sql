{{ config(materialized='table') }}

with problems as (
    select
        batch,
        file,
        position,
        reason
    from {{ slotbook.archived('set_aside') }} as unreadable
    {%- for judged in [
        'int_job_events', 'int_hierarchy_claims', 'int_reservation_minute_records', 'int_reservation_problems',
        'int_bill_records', 'int_table_storage_records', 'int_storage_usage_records', 'int_schemata_records',
        'int_schemata_option_records',
    ] %}
        union
        select
            batch,
            file,
            position,
            problem as reason
        from {{ ref(judged) }}
        where problem is not null
    {%- endfor %}
)

select
    problems.batch,
    problems.file,
    files.path,
    problems.position,
    problems.reason
from problems
left join {{ ref('int_loaded_files') }} as files on problems.batch = files.batch and problems.file = files.file
