{{ config(materialized=slotbook.answer_materialization()) }}

{%- set jobs = ref('int_jobs') %}

-- Each branch reads the jobs itself, so that whoever asks only for writes does not pay for the reads.
with

reads as (
    select
        job_key,
        region,
        project_id as job_project_id,
        statement_type,
        creation_time,
        last_observed_time as end_time,
        case
            when {{ slotbook.action_on_destination() }} = 'write' and not {{ slotbook.is_query_result() }}
                then
                    destination_table.project_id || '.' || destination_table.dataset_id || '.'
                    || ({{ slotbook.whole_table_of('destination_table') }}).table_id
        end as target_name,
        explode({{ slotbook.tables_read() }}) as reference
    from {{ jobs }}
    where {{ slotbook.is_not_script() }}
),

changes as (
    select
        job_key,
        region,
        project_id as job_project_id,
        statement_type,
        creation_time,
        last_observed_time as end_time,
        {{ slotbook.whole_table_of('destination_table') }} as used_table,
        case
            when statement_type = 'ALTER_TABLE' then 'alter'
            when contains(destination_table.table_id, '$') then {{ slotbook.action_on_destination() }}
            -- IF NOT EXISTS may have left the table as it was, and then it processed nothing.
            when
                statement_type = 'CREATE_TABLE_AS_SELECT'
                and (ddl_operation is not null or greatest(total_bytes_processed, total_bytes_billed) > 0)
                then 'rebuild'
            when statement_type = 'SELECT' and write_disposition in ('WRITE_TRUNCATE', 'WRITE_TRUNCATE_DATA')
                then 'rebuild'
            else {{ slotbook.action_on_destination() }}
        end as action
    from {{ jobs }}
    where destination_table.table_id is not null and not {{ slotbook.is_query_result() }}
        and error_result is null and coalesce(state, 'DONE') = 'DONE' and coalesce(ddl_operation, '') != 'SKIP'
),

events as (
    select
        job_key,
        region,
        job_project_id,
        statement_type,
        creation_time,
        end_time,
        {{ slotbook.whole_table_of('reference') }} as used_table,
        'read' as action,
        target_name
    from reads
    union all
    select
        *,
        cast(null as string) as target_name
    from changes
    where action is not null
)

select
    job_key,
    region,
    job_project_id,
    used_table.project_id,
    used_table.dataset_id,
    used_table.table_id,
    used_table.project_id || '.' || used_table.dataset_id || '.' || used_table.table_id as table_name,
    action,
    statement_type,
    creation_time,
    end_time,
    target_name
from events
