{{ config(materialized=slotbook.answer_materialization()) }}

{#- Builds this many times further apart than usual have lost others between them. #}
{%- set widest_usual_gap = 1.5 %}
{%- set week = "interval '%s' day" % slotbook.days_to_find_a_reader() %}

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
        region,
        job_project_id,
        creation_time,
        end_time
    from {{ ref('int_table_events') }}
    where action = 'read' and (table_id like '%*' or table_name in (select tables.table_name from tables))
    union all
    select
        coalesce(table_name, '?' || doubt || ':' || coalesce(region, '')) as name,
        region,
        cast(null as string) as job_project_id,
        creation_time,
        end_time
    from {{ ref('int_unlisted_reads') }}
),

-- A reader's project may be loaded for only a part of the history.
read_names as (
    select
        reads.name,
        count(*) as read_count,
        max(reads.creation_time) as last_read_time,
        max(projects.first_creation_time) as watched_from,
        min(projects.last_creation_time) as watched_to
    from reads
    left join {{ ref('int_project_regions') }} as projects
        on reads.region = projects.region and reads.job_project_id = projects.project_id
    group by reads.name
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
        cast(null as timestamp) as last_read_time,
        cast(null as timestamp) as watched_from,
        cast(null as timestamp) as watched_to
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

readers as (
    select
        table_name,
        sum(read_count) as read_count,
        max(last_read_time) as last_read_time,
        max(watched_from) as watched_from,
        min(watched_to) as watched_to
    from aliases
    group by table_name
)

select
    builds.job_key,
    builds.table_name,
    tables.rebuild_count,
    rhythms.usual_life_ms,
    readers.read_count,
    readers.last_read_time,
    coverage.caveat,
    case
        when met_builds.job_key is not null then 'unknown_source'
        when
            builds.built_time < readers.watched_from and readers.watched_from > coverage.first_time + {{ week }}
            or builds.replaced_time > readers.watched_to and readers.watched_to < coverage.last_time - {{ week }}
            then 'reader_not_loaded'
    end as doubt
from builds
inner join tables on builds.table_name = tables.table_name
inner join rhythms on builds.table_name = rhythms.table_name
inner join {{ ref('int_reader_coverage') }} as coverage on builds.region = coverage.region
left join readers on builds.table_name = readers.table_name
left join met_builds on builds.job_key = met_builds.job_key
-- A day with no jobs is a gap in the records if most days have some, or if builds are missing too.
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
