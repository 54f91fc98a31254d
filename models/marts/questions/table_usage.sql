with

jobs as (
    select
        region,
        creation_time,
        is_last_row,
        is_estimated,
        unpriced_reason,
        cost_nanos,
        used_nanos,
        billed_bytes,
        statement_type,
        array_sort(array_distinct(transform(
            {{ slotbook.tables_read() }},
            {{ slotbook.each('reference') }} {{ slotbook.whole_table_of('reference') }}
        ))) as read_tables,
        case when error_reason is null then {{ slotbook.whole_table_of('destination_table') }} end as target_table
    from {{ ref('int_charges') }}
    where not is_idle
),

-- Position 0 stands for the table that the job wrote.
positions as (
    select
        *,
        coalesce(array_size(read_tables), 0) as table_count,
        explode({{ slotbook.series(0, 'coalesce(array_size(read_tables), 0)') }}) as position
    from jobs
),

uses as (
    select
        region,
        creation_time,
        is_last_row,
        is_estimated,
        unpriced_reason,
        target_table,
        case
            when position = 0 then target_table else try_element_at(read_tables, cast(nullif(position, 0) as int))
        end as used_table,
        -- No record tells how much of a scan each table was, so all its tables share it evenly, hidden ones too.
        case
            when position = 0 then cost_nanos
            else
                {{ slotbook.portion('cost_nanos', 'position', 'table_count') }}
                - {{ slotbook.portion('cost_nanos', 'position - 1', 'table_count') }}
        end as cost_nanos,
        case
            when position = 0 then used_nanos
            else
                {{ slotbook.portion('used_nanos', 'position', 'table_count') }}
                - {{ slotbook.portion('used_nanos', 'position - 1', 'table_count') }}
        end as used_nanos,
        case
            when position = 0 then billed_bytes
            else
                {{ slotbook.portion('billed_bytes', 'position', 'table_count') }}
                - {{ slotbook.portion('billed_bytes', 'position - 1', 'table_count') }}
        end as billed_bytes,
        case when position > 0 then 'read' else {{ slotbook.action_on_destination() }} end as action
    from positions
),

totals as (
    select
        region,
        used_table,
        count(*) filter (where is_last_row and action = 'read') as read_count,
        count(*) filter (where is_last_row and action = 'read' and used_table = target_table) as self_read_count,
        count(*) filter (where is_last_row and action = 'write') as write_count,
        {{ slotbook.from_nanos("sum(cost_nanos) filter (where action = 'read')") }} as read_cost,
        cast(sum(billed_bytes) filter (where action = 'read') as bigint) as read_billed_bytes,
        {{ slotbook.from_nanos("sum(cost_nanos) filter (where action = 'write')") }} as write_cost,
        count(*) filter (where is_last_row and is_estimated) as estimated_job_count,
        count(*) filter (where is_last_row and unpriced_reason is not null) as unpriced_job_count,
        max(creation_time) filter (where action = 'read') as last_read_time,
        max(creation_time) filter (where action = 'write') as last_write_time,
        max(creation_time) filter (where action = 'drop') as last_drop_time,
        {{ slotbook.from_nanos("sum(used_nanos) filter (where action = 'read')") }} as read_used_cost,
        {{ slotbook.from_nanos("sum(used_nanos) filter (where action = 'write')") }} as write_used_cost
    from uses
    where action is not null
    group by region, used_table
),

named as (
    select {{ slotbook.table_name_of('used_table') }} as table_name, * from totals
)

select
    used_table.project_id,
    used_table.dataset_id,
    used_table.table_id,
    region,
    {{ slotbook.all_columns_except(['region', 'used_table']) }}
from named
where table_name is not null
