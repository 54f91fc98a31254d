{{ config(materialized=slotbook.answer_materialization()) }}

{#- A snapshot further than this from the last job may not show the table as those jobs knew it. #}
{%- set close_days = 7 %}

with quiet as (
    select * from {{ ref('int_quiet_tables') }}
    where is_unused
),

windows as (
    select distinct
        region,
        window_start
    from quiet
),

unlisted as (
    select
        reads.project_id,
        reads.dataset_id,
        reads.table_id,
        reads.doubt,
        windows.region
    from {{ ref('int_unlisted_reads') }} as reads
    inner join windows
        on reads.end_time >= windows.window_start and coalesce(reads.region, windows.region) = windows.region
),

untraced as (
    select
        region,
        count(*) as job_count
    from unlisted
    where doubt is not null
    group by region
),

mentions as (
    select distinct
        project_id,
        dataset_id,
        table_id
    from unlisted
),

named as (
    select
        quiet.*,
        quiet.project_id || '.' || quiet.dataset_id || '.' || quiet.table_id as subject,
        {{ slotbook.name_in_googlesql("quiet.project_id || '.' || quiet.dataset_id || '.' || quiet.table_id") }}
            as quoted_name,
        cast(quiet.snapshot_time as date) as snapshot_day,
        quiet.time_travel_hours / 24.0 as window_days,
        untraced.job_count as untraced_job_count
    from quiet
    left join untraced on quiet.region = untraced.region
    anti join mentions
        on quiet.project_id = mentions.project_id and quiet.dataset_id = mentions.dataset_id
            and (
                quiet.table_id = mentions.table_id
                or {{ slotbook.wildcard_covers('mentions.table_id', 'quiet.table_id') }}
            )
)

select
    region,
    project_id,
    dataset_id,
    subject,
    case
        when may_have_copy or untraced_job_count > 0 or snapshot_day > last_day + {{ close_days }} then 'ceiling'
        else 'exact'
    end as kind,
    {{ slotbook.from_nanos(slotbook.to_nanos('monthly_cost')) }} as monthly_saving,
    'No loaded job read or wrote it in the {{ slotbook.unused_days() }} days from ' || cast(first_day as string)
    || ' to ' || cast(last_day as string)
    || coalesce('; the last did on ' || cast(cast(last_use_time as date) as string), '')
    || '. On ' || cast(snapshot_day as string) || ' it held ' || {{ slotbook.gib_in_words('billed_gib') }} || ' of '
    || billing_model || ' bytes, which cost ' || {{ slotbook.dollars_in_words('monthly_cost') }} || ' a month'
    || coalesce(', last changed on ' || cast(cast(storage_last_modified_time as date) as string), '') || '.'
    || model_note
    || case
        when snapshot_day < last_day - {{ close_days }} then ' It may have been deleted since, with no job.'
        when snapshot_day > last_day + {{ close_days }} then ' Later jobs are not loaded, and may have read it.'
        else ''
    end
    || case
        when may_have_copy
            then ' A clone or table snapshot has the same size: if it is of this table, a drop only moves the cost.'
        else ''
    end
    || case
        when untraced_job_count > 0
            then
                ' It may be the source of ' || {{ slotbook.count_in_words('untraced_job_count', 'job') }}
                || ' whose tables are not on record, such as copies, extracts and scripts without their children.'
        else ''
    end
    || ' The Storage Read API, previews and projects that are not loaded can hide a reader.' as evidence,
    'Ask its owner, and look for other readers in the Data Access audit logs and with the query below. '
    || 'If there are none and it need not be kept, drop it'
    || case
        when is_materialized_view then '.'
        else ': it can be restored for ' || {{ slotbook.count_in_words('window_days', 'day') }} || '.'
    end
    || case
        when billing_model = 'physical'
            then
                ' The saving starts after ' || {{ slotbook.count_in_words('window_days + 7', 'day') }}
                || ' of time travel and fail-safe, which are billed at the active price.'
        else ''
    end
    || chr(10) || chr(10) || 'SELECT j.project_id, j.user_email, MAX(j.creation_time) AS last_read'
    || chr(10) || 'FROM ' || {{ slotbook.name_in_googlesql("'region-' || region") }}
    || '.INFORMATION_SCHEMA.JOBS_BY_ORGANIZATION AS j, UNNEST(j.referenced_tables) AS t'
    || chr(10) || 'WHERE CONCAT(t.project_id, ".", t.dataset_id, ".", t.table_id) = '
    -- A quoted name and a string have the same escapes, but for the quote itself.
    || replace(replace(quoted_name, '"', chr(92) || '"'), '`', '"')
    || chr(10) || 'GROUP BY 1, 2;'
    || chr(10) || '-- DROP ' || case when is_materialized_view then 'MATERIALIZED VIEW ' else 'TABLE ' end
    || quoted_name || ';' as fix
from named
