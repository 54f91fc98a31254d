{{ config(materialized=slotbook.answer_materialization()) }}

{% set fewest_writes = 2 %}
{% set week = "interval '%s' day" % slotbook.days_to_find_a_reader() %}

-- A table that is written again and again, and read by no job, or only by jobs that write such tables.
with

tables as (
    select * from {{ ref('int_written_tables') }}
),

unlisted as (
    select * from {{ ref('int_unlisted_reads') }}
),

-- A NULL target is a use of the data: a result, an export or a model.
reads as (
    select distinct
        project_id,
        dataset_id,
        table_id,
        target_name
    from {{ ref('int_table_events') }}
    where action = 'read'
    union
    select
        project_id,
        dataset_id,
        table_id,
        cast(null as string) as target_name
    from unlisted
    where doubt is null
),

flows as (
    select
        tables.table_name,
        reads.target_name
    from tables
    inner join reads using (project_id, dataset_id, table_id)
    union
    select
        tables.table_name,
        wildcards.target_name
    from tables
    inner join reads as wildcards
        on tables.project_id = wildcards.project_id and tables.dataset_id = wildcards.dataset_id
            and {{ slotbook.wildcard_covers('wildcards.table_id', 'tables.table_id') }}
    where wildcards.table_id like '%*'
),

doubts as (
    select
        regions.region,
        regions.caveat,
        regions.first_time,
        regions.last_time,
        max(unlisted.end_time) filter (where unlisted.doubt = 'hidden_tables') as last_hidden_time,
        max(unlisted.end_time) filter (where unlisted.doubt = 'unknown_source') as last_unknown_time,
        count(*) filter (where unlisted.doubt = 'unknown_source') as unknown_count
    from {{ ref('int_reader_coverage') }} as regions
    left join unlisted on unlisted.doubt is not null and regions.region = coalesce(unlisted.region, regions.region)
    group by regions.region, regions.caveat, regions.first_time, regions.last_time
),

-- A temporary table is there to be read, so if it seems unread, its reader's record is missing.
suspects as (
    select
        tables.*,
        doubts.caveat,
        tables.first_write_time > greatest(doubts.first_time + {{ week }}, doubts.last_time - {{ week }}) as is_new,
        case when doubts.last_unknown_time >= tables.first_write_time then doubts.unknown_count end as unknown_count
    from tables
    inner join doubts on tables.region = doubts.region
    left join (select distinct table_name from flows) as read_tables on tables.table_name = read_tables.table_name
    where
        case
            when tables.is_temporary then read_tables.table_name is not null
            else tables.write_count >= {{ fewest_writes }}
        end
        and coalesce(doubts.last_hidden_time < tables.first_write_time, true)
),

used as (
    select distinct flows.table_name as node
    from flows
    anti join suspects on flows.target_name = suspects.table_name
),

feeders as (
    select
        flows.target_name as from_node,
        flows.table_name as to_node
    from flows
    anti join used on flows.table_name = used.node
    where flows.table_name != flows.target_name
),

dead as (
    select suspects.*
    from suspects
    anti join {{ slotbook.reachable('used', 'feeders') }} as needed on suspects.table_name = needed.node
),

lasting as (
    select * from dead
    where not is_temporary and not is_dropped
),

fed as (
    select
        feeders.to_node as table_name,
        count(*) as fed_count,
        min(lasting.table_name) as first_lasting
    from feeders
    left join lasting on feeders.from_node = lasting.table_name
    group by feeders.to_node
),

-- The writes of a temporary or dropped table are part of the cost of the dead end that it feeds.
writes as (
    select
        events.job_key,
        case when dead.is_temporary or dead.is_dropped then fed.first_lasting else dead.table_name end as subject,
        dead.is_temporary
    from {{ ref('int_table_events') }} as events
    inner join dead on events.table_name = dead.table_name
    left join fed on dead.table_name = fed.table_name
    where events.action in ('write', 'rebuild')
),

jobs as (
    select
        work.job_key,
        work.job_type,
        work.dbt_model,
        {{ slotbook.is_scheduled_query() }} as is_scheduled,
        -- One temporary table may feed another, and then its script tells what both are for.
        coalesce(writes.subject, case when work.parent_job_id is not null and writes.is_temporary then
                min(writes.subject) over (partition by work.region, work.project_id, work.parent_job_id)
        end) as subject
    from {{ ref('int_job_work') }} as work
    inner join writes on work.job_key = writes.job_key
)

select
    jobs.job_key,
    jobs.subject,
    case when lasting.unknown_count is not null or lasting.is_new then 'ceiling' else 'exact' end as kind,
    cast(1 as double) as share,
    'Over all history it was written ' || {{ slotbook.count_in_words('lasting.write_count', 'time') }} || ', and '
    || case
        when fed.fed_count is null then 'no job read it, other than to write it. '
        when fed.first_lasting is null then 'read only to write temporary or dropped tables that lead nowhere else. '
        else
            -- One owner's page names no table that may be another's.
            'read only to write ' || case
                when {{ slotbook.text_setting('slotbook_owner', none) }} is null then fed.first_lasting
                else 'another table'
            end || case
                when fed.fed_count = 1 then ', which is a dead end too. '
                else ' and ' || {{ slotbook.count_in_words('fed.fed_count - 1', 'other dead end') }} || '. '
            end
    end
    || coalesce(
        'But the store has ' || {{ slotbook.count_in_words(
            'lasting.unknown_count', 'copy, extract or script', 'copies, extracts or scripts'
        ) }} || ' whose sources are not on record, and it may be among them. ',
        ''
    )
    || case when lasting.is_new then 'It is new, so its readers may be yet to come. ' else '' end
    || lasting.caveat as evidence,
    case
        when jobs.dbt_model is not null then 'Disable the dbt model ' || {{ slotbook.one_line('jobs.dbt_model') }}
        when jobs.is_scheduled then 'Disable the scheduled query that writes it'
        when jobs.job_type in ('LOAD', 'COPY') then 'Stop the ' || lower(jobs.job_type) || ' job that writes it'
        else 'Stop running the statement that writes it'
    end
    || case when fed.first_lasting is not null then ', along with the dead ends that it feeds' else '' end
    || '. Ask its owner first, and keep the table until nobody has missed it.' || chr(10) || chr(10)
    || case
        when jobs.dbt_model is not null then 'config:' || chr(10) || '  enabled: false'
        when jobs.is_scheduled then 'bq update --transfer_config --no_auto_scheduling TRANSFER_CONFIG_NAME'
        else '-- Later: DROP TABLE ' || {{ slotbook.name_in_googlesql('jobs.subject') }} || ';'
    end as fix
from jobs
inner join lasting on jobs.subject = lasting.table_name
left join fed on jobs.subject = fed.table_name
