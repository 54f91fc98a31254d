{{ config(materialized=slotbook.answer_materialization()) }}

with

unread as (
    select * from {{ ref('int_unread_builds') }}
),

tables as (
    select
        table_name,
        count(*) as unread_count,
        max(rebuild_count) as rebuild_count,
        max(usual_life_ms) as usual_life_ms,
        max(read_count) as read_count,
        max(last_read_time) as last_read_time
    from unread
    group by table_name
),

-- The words are the same for all of a table's builds, so they are made once.
stories as (
    select
        table_name,
        'Over all history it was rebuilt ' || {{ slotbook.count_in_words('rebuild_count', 'time') }}
        || ', usually ' || case
            when usual_life_ms < 7200000 then {{ slotbook.count_in_words('round(usual_life_ms / 60000)', 'minute') }}
            else {{ slotbook.count_in_words('round(usual_life_ms / 3600000)', 'hour') }}
        end || ' apart, and ' || {{ slotbook.count_in_words('unread_count', 'build was', 'builds were') }}
        || ' replaced with no read on record. ' || case
            when read_count > 0
                then
                    'It had ' || {{ slotbook.count_in_words('read_count', 'read') }} || ', the last on '
                    || cast({{ slotbook.billing_date('last_read_time') }} as string) || '. '
            else 'No job read it. '
        end as story
    from tables
)

select
    unread.job_key,
    unread.table_name as subject,
    case when unread.doubt is null then 'exact' else 'ceiling' end as kind,
    cast(1 as double) as share,
    stories.story || case unread.doubt
        when 'unknown_source'
            then 'But a copy, extract or script whose sources are not on record ran while each of these stood. '
        when 'reader_not_loaded' then 'But a project that reads it has no jobs loaded for the time of these builds. '
        else ''
    end || unread.caveat as evidence,
    case
        when work.dbt_model is not null then 'Run the dbt model ' || {{ slotbook.one_line('work.dbt_model') }}
        when {{ slotbook.is_scheduled_query() }} then 'Run the scheduled query that rebuilds it'
        else 'Run the statement that rebuilds it'
    end || ' only as often as the table is read, and shortly before, or make the table a view. '
    || 'Ask its readers how fresh it must be.' || case
        when work.dbt_model is not null
            then
                chr(10) || chr(10) || '# Give the frequent run --exclude tag:rarely_read, and a rarer one '
                || '--select tag:rarely_read.' || chr(10) || 'config:' || chr(10) || '  tags: [rarely_read]'
        when {{ slotbook.is_scheduled_query() }}
            then chr(10) || chr(10) || 'bq update --transfer_config --schedule="SCHEDULE" TRANSFER_CONFIG_NAME'
        else ''
    end as fix
from {{ ref('int_job_work') }} as work
inner join unread on work.job_key = unread.job_key
inner join stories on unread.table_name = stories.table_name
