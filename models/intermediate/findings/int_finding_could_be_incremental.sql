{{ config(materialized=slotbook.answer_materialization()) }}

{% set fewest_runs = 3 %}
{% set most_growth = 0.05 %}
{#- Bytes that wobble rise a few times in a row by chance. So a series must be the table's habit, or a long one. #}
{% set least_steady_share = 0.66 %}
{% set fewest_runs_of_a_new_habit = 8 %}
{#- Near the minimum that a query bills, an incremental run would cost no less. #}
{% set least_bytes = 100 * 2 ** 20 %}

-- Full rebuilds of a table that each bill the same as the one before, or a little more.
with

-- A table that takes a MERGE or INSERT after its rebuilds is incremental already.
writes as (
    select
        events.job_key,
        events.region,
        events.table_name,
        events.end_time,
        events.action
    from {{ ref('int_table_events') }} as events
    inner join {{ ref('int_written_tables') }} as tables on events.table_name = tables.table_name
    where
        events.action in ('rebuild', 'write')
        and (events.action = 'rebuild' or events.statement_type in ('MERGE', 'INSERT'))
        and tables.rebuild_count >= {{ fewest_runs }} and not tables.is_temporary and not tables.is_dropped
),

runs as (
    select
        writes.*,
        work.pricing_model,
        work.dbt_model,
        {{ slotbook.is_scheduled_query() }} as is_scheduled,
        case when writes.action = 'rebuild' and work.billed_bytes >= {{ least_bytes }} then work.billed_bytes end
            as billed_bytes
    from {{ ref('int_job_work') }} as work
    inner join writes on work.job_key = writes.job_key
),

pairs as (
    select
        *,
        lag(billed_bytes) over (partition by region, table_name order by end_time, job_key) as previous_bytes
    from runs
),

-- Any other change starts a new series, as do unknown bytes. Billed bytes are rounded up to a MiB.
steps as (
    select
        *,
        coalesce(
            billed_bytes - previous_bytes between 0 and {{ most_growth }} * previous_bytes + {{ 2 ** 20 }}, false
        ) as is_steady
    from pairs
),

numbered as (
    select
        *,
        count(case when not is_steady then 1 end)
            over (partition by region, table_name order by end_time, job_key) as series,
        max(case when action = 'write' then end_time end) over (partition by region, table_name) as last_increment_time
    from steps
),

series_totals as (
    select
        region,
        table_name,
        series,
        count(*) as run_count,
        min(billed_bytes) as first_bytes,
        max(billed_bytes) as last_bytes,
        coalesce(max(last_increment_time) > max(end_time), false) as is_mended,
        sum(count(*) - 1) over (partition by region, table_name) as steady_step_count,
        sum(count(billed_bytes - previous_bytes)) over (partition by region, table_name) as step_count
    from numbered
    group by region, table_name, series
),

stories as (
    select
        region,
        table_name,
        series,
        'Over all history, the latest is one of ' || {{ slotbook.count_in_words('run_count', 'full rebuild') }}
        || ' in a row' || case
            when first_bytes = last_bytes
                then
                    ' that each billed ' || {{ slotbook.bytes_in_words('first_bytes') }}
                    || ', so its inputs may not have changed at all. '
            else
                ', whose billed bytes grew from ' || {{ slotbook.bytes_in_words('first_bytes') }} || ' to '
                || {{ slotbook.bytes_in_words('last_bytes') }}
                || ', by at most {{ (100 * most_growth) | int }}% a run. '
        end as story
    from series_totals
    where not is_mended and (
            run_count >= {{ fewest_runs_of_a_new_habit }}
            or (run_count >= {{ fewest_runs }} and steady_step_count >= {{ least_steady_share }} * step_count)
        )
),

scans as (
    select
        job_key,
        sum(slot_share) as slot_share
    from {{ ref('int_table_scans') }}
    where pricing_model = 'capacity' and statement_type in ('CREATE_TABLE_AS_SELECT', 'SELECT')
        and target_table is not null
    group by job_key
),

repeats as (
    select
        numbered.*,
        stories.story,
        cast(numbered.previous_bytes as double) / numbered.billed_bytes as old_share,
        scans.slot_share
    from numbered
    inner join stories using (region, table_name, series)
    left join scans on numbered.job_key = scans.job_key
    where numbered.is_steady and (numbered.pricing_model = 'on_demand' or scans.slot_share > 0)
)

select
    job_key,
    table_name as subject,
    'ceiling' as kind,
    case when pricing_model = 'on_demand' then old_share else least(old_share, slot_share) end as share,
    story || case
        when pricing_model = 'on_demand' then 'The amount is every run but the first, less its growth. '
        else 'The amount is the stages that scan tables, in every run but the first. '
    end || 'Old rows may change, and a MERGE has its own cost.' as evidence,
    case
        when dbt_model is not null then 'Make the dbt model ' || {{ slotbook.one_line('dbt_model') }} || ' incremental'
        when is_scheduled then 'Have the scheduled query write only the newest days'
        else 'Write only the newest days in place of the whole table'
    end || ', with a constant filter on the partition column of its source. '
    || 'Rebuild it whole when its logic or old rows change.' || chr(10) || chr(10) || case
        when dbt_model is not null
            then
                '# In the model, filter the source on DATE_COLUMN under is_incremental().' || chr(10)
                || 'config:' || chr(10)
                || '  materialized: incremental' || chr(10)
                || '  incremental_strategy: insert_overwrite' || chr(10)
                || '  partition_by: {field: DATE_COLUMN, data_type: date}'
        else
            '-- With the table partitioned by DATE_COLUMN, this replaces its last 3 days:' || chr(10)
            || '-- MERGE ' || {{ slotbook.name_in_googlesql('table_name') }} || ' AS target' || chr(10)
            || '-- USING (YOUR_QUERY WHERE DATE_COLUMN >= CURRENT_DATE() - 3) ON FALSE' || chr(10)
            || '-- WHEN NOT MATCHED BY SOURCE AND target.DATE_COLUMN >= CURRENT_DATE() - 3 THEN DELETE' || chr(10)
            || '-- WHEN NOT MATCHED THEN INSERT ROW;'
    end as fix
from repeats
