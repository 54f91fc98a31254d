{{ config(materialized=slotbook.ledger_materialization()) }}

{#- Builds this many times further apart than usual have lost others between them. #}
{%- set widest_usual_gap = 1.5 %}

-- A build of a table that the next one replaced before any job read it.
with

tables as (
    select * from {{ ref('int_written_tables') }}
    where rebuild_count > 1 and not is_temporary and not is_dropped
),

rebuilds as (
    select
        job_key,
        region,
        table_name,
        end_time as built_time,
        lead(end_time) over (partition by region, table_name order by end_time, job_key) as replaced_time
    from {{ ref('int_table_events') }}
    where action = 'rebuild' and table_name in (select tables.table_name from tables)
),

builds as (
    select
        *,
        unix_millis(replaced_time) - unix_millis(built_time) as life_ms
    from rebuilds
    where replaced_time is not null
),

-- A job that may have read any table goes by its doubt and its region, where it has one.
reads as (
    select
        table_name as name,
        creation_time,
        end_time
    from {{ ref('int_table_events') }}
    where action = 'read' and (table_id like '%*' or table_name in (select tables.table_name from tables))
    union all
    select
        coalesce(table_name, '?' || doubt || ':' || coalesce(region, '')) as name,
        creation_time,
        end_time
    from {{ ref('int_unlisted_reads') }}
),

read_names as (
    select
        name,
        count(*) as read_count,
        max(creation_time) as last_read_time
    from reads
    group by name
),

-- Every name under which a table may have been read.
aliases as (
    select
        tables.table_name,
        read_names.*
    from tables
    inner join read_names on tables.table_name = read_names.name
    union all
    select
        tables.table_name,
        read_names.*
    from tables
    inner join read_names on {{ slotbook.wildcard_covers('read_names.name', 'tables.table_name') }}
    where read_names.name like '%*'
    union all
    select
        tables.table_name,
        read_names.name,
        0 as read_count,
        cast(null as timestamp) as last_read_time
    from tables
    inner join read_names on split_part(read_names.name, ':', 2) in ('', tables.region)
    where read_names.name like '?%'
),

-- A job may have read a build if it was created before the next one ended, and ran past this one's end.
moments as (
    select
        name,
        creation_time as moment,
        greatest(unix_millis(end_time), unix_millis(creation_time) + 1) as read_end_ms,
        cast(null as bigint) as job_key,
        cast(null as bigint) as built_ms
    from reads
    union all
    select
        aliases.name,
        builds.replaced_time as moment,
        cast(null as bigint) as read_end_ms,
        builds.job_key,
        unix_millis(builds.built_time) as built_ms
    from builds
    inner join aliases on builds.table_name = aliases.table_name
),

overlaps_seen as (
    select
        job_key,
        name,
        max(read_end_ms) over (
            partition by name order by moment, job_key nulls first rows between unbounded preceding and current row
        ) > built_ms as is_met
    from moments
),

met_builds as (
    select
        job_key,
        bool_and(name like '?unknown%') as is_only_in_doubt
    from overlaps_seen
    where is_met
    group by job_key
),

rhythms as (
    select
        table_name,
        median(life_ms) as usual_life_ms
    from builds
    group by table_name
),

-- A day with no jobs is a gap in the records if most days have some, or if builds are missing too.
unread as (
    select
        builds.*,
        rhythms.usual_life_ms,
        coverage.caveat,
        met_builds.job_key is not null as is_in_doubt
    from builds
    inner join rhythms on builds.table_name = rhythms.table_name
    inner join {{ ref('int_reader_coverage') }} as coverage on builds.region = coverage.region
    left join met_builds on builds.job_key = met_builds.job_key
    where
        coalesce(met_builds.is_only_in_doubt, true) and case
            when builds.life_ms < 23 * 3600000 or coverage.empty_dates is null then true
            when
                array_size(coverage.empty_dates) * 2 < coverage.day_count
                or builds.life_ms > {{ widest_usual_gap }} * rhythms.usual_life_ms
                then array_size(filter(
                        coverage.empty_dates,
                        {{ slotbook.each('empty_date') }} empty_date > {{ slotbook.billing_date('builds.built_time') }}
                        and empty_date < {{ slotbook.billing_date('builds.replaced_time') }}
                    )) = 0
            else true
        end
),

unread_counts as (
    select
        table_name,
        count(*) as unread_count
    from unread
    group by table_name
),

read_counts as (
    select
        table_name,
        sum(read_count) as read_count,
        max(last_read_time) as last_read_time
    from aliases
    group by table_name
),

-- The words are the same for all of a table's builds, so they are made once.
stories as (
    select
        tables.table_name,
        'Over all history it was rebuilt ' || {{ slotbook.count_in_words('tables.rebuild_count', 'time') }}
        || ', usually ' || case
            when rhythms.usual_life_ms < 7200000
                then {{ slotbook.count_in_words('round(rhythms.usual_life_ms / 60000)', 'minute') }}
            else {{ slotbook.count_in_words('round(rhythms.usual_life_ms / 3600000)', 'hour') }}
        end || ' apart, and ' || {{ slotbook.count_in_words('unread_counts.unread_count', 'build was', 'builds were') }}
        || ' replaced with no read on record. ' || case
            when read_counts.read_count > 0
                then
                    'It had ' || {{ slotbook.count_in_words('read_counts.read_count', 'read') }} || ', the last on '
                    || cast({{ slotbook.billing_date('read_counts.last_read_time') }} as string) || '. '
            else 'No job read it. '
        end as story
    from tables
    inner join unread_counts on tables.table_name = unread_counts.table_name
    inner join rhythms on tables.table_name = rhythms.table_name
    left join read_counts on tables.table_name = read_counts.table_name
)

select
    unread.job_key,
    unread.table_name as subject,
    case when unread.is_in_doubt then 'ceiling' else 'exact' end as kind,
    cast(1 as double) as share,
    stories.story || case
        when unread.is_in_doubt
            then 'But a copy, extract or script whose sources are not on record ran while each of these stood. '
        else ''
    end || unread.caveat as evidence,
    case
        when work.dbt_model is not null then 'Run the dbt model ' || work.dbt_model
        when {{ slotbook.is_scheduled_query() }} then 'Run the scheduled query that rebuilds it'
        else 'Run the statement that rebuilds it'
    end || ' only as often as the table is read, and shortly before, or make the table a view. '
    || 'Ask its readers how fresh it must be.' || case
        when work.dbt_model is not null
            then
                chr(10) || chr(10) || '# Give the frequent run --exclude tag:rarely_read, and a rarer one '
                || '--select tag:rarely_read.' || chr(10) || 'config:' || chr(10) || '  tags: [rarely_read]'
        when {{ slotbook.is_scheduled_query() }}
            then
                chr(10) || chr(10) || 'bq update --transfer_config --schedule="'
                || case
                    when unread.usual_life_ms < 12 * 3600000 then 'every day'
                    when unread.usual_life_ms < 96 * 3600000 then 'every monday'
                    else '1 of month'
                end || ' 06:00" TRANSFER_CONFIG_NAME'
        else ''
    end as fix
from {{ ref('int_job_work') }} as work
inner join unread on work.job_key = unread.job_key
inner join stories on unread.table_name = stories.table_name
