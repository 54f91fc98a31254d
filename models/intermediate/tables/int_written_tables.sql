{{ config(materialized=slotbook.answer_materialization()) }}

with

tables as (
    select
        table_name,
        project_id,
        dataset_id,
        table_id,
        max(region) filter (where action != 'drop') as region,
        -- Making or emptying a table only prepares a write, and DELETE and UPDATE tend rows that came another way.
        count(*) filter (
            where action != 'drop'
            and coalesce(statement_type, '') not in ('CREATE_TABLE', 'TRUNCATE_TABLE', 'DELETE', 'UPDATE')
        ) as write_count,
        count(*) filter (where action = 'rebuild') as rebuild_count,
        min(creation_time) filter (where action != 'drop') as first_write_time,
        max(end_time) filter (where action != 'drop') as last_write_time,
        max(end_time) filter (where action = 'drop') as last_drop_time
    from {{ ref('int_table_events') }}
    where action in ('write', 'rebuild', 'drop')
    group by table_name, project_id, dataset_id, table_id
)

select
    table_name,
    project_id,
    dataset_id,
    table_id,
    region,
    write_count,
    rebuild_count,
    first_write_time,
    left(dataset_id, 1) = '_' or contains(table_id, '__dbt_tmp') as is_temporary,
    coalesce(last_drop_time >= last_write_time, false) as is_dropped
from tables
where last_write_time is not null
