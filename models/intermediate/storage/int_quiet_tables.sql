{{ config(materialized=slotbook.answer_materialization()) }}

{%- set days = slotbook.unused_days() %}
{%- set silent_project_days = 30 %}
{%- set least_monthly_dollars = slotbook.least_monthly_dollars() %}
{%- set zone = slotbook.text_literal(slotbook.billing_time_zone()) %}

-- Tables that no loaded job used, and that did not change, in the last days of a complete history. One is unused only
-- if its project's readers seem to be loaded.
with windows as (
    select
        region,
        last_day - {{ days - 1 }} as first_day,
        last_day,
        {{ slotbook.local_to_utc('cast(last_day - %d as timestamp)' % (days - 1), zone) }} as window_start,
        {{ slotbook.local_to_utc('cast(last_day as timestamp)', zone) }} as window_end
    from {{ ref('int_read_history') }}
    where complete_days >= {{ days }}
),

newest as (
    select * from {{ ref('int_storage_snapshots') }} as snapshots
    semi join windows on snapshots.region = windows.region
    where valid_to = {{ slotbook.end_of_time() }}
),

live_tables as (
    select * from {{ ref('int_table_sizes') }} as sizes
    semi join newest on sizes.snapshot_key = newest.snapshot_key
    where not is_deleted
),

-- Streaming writes with no job, so the snapshot itself must show the table unchanged: by its date, or by long-term
-- bytes alone.
unchanged as (
    select
        *,
        case
            when billing_model = 'logical' then {{ slotbook.monthly_storage_cost('logical') }}
            else {{ slotbook.monthly_storage_cost('physical') }}
        end as monthly_cost
    from live_tables
    inner join {{ ref('int_current_datasets') }} using (region, project_id, dataset_id)
    inner join windows using (region)
    where is_recent and not is_copy
        and coalesce(greatest(creation_time, storage_last_modified_time) < window_start, true)
        and (
            storage_last_modified_time <= snapshot_time - interval '{{ days - 1 }}' day
            or active_logical_gib = 0 and long_term_logical_gib > 0
        )
),

candidates as (
    select * from unchanged
    where monthly_cost >= {{ least_monthly_dollars }}
),

-- A copy can run in another region than its source, so any region's jobs count. int_table_events would tidy every
-- name of every job, which takes four times as long as tidying the few that are left here.
named_reads as (
    select
        creation_time,
        explode(concat(referenced_tables, source_tables)) as reference
    from {{ ref('int_jobs') }}
),

every_event as (
    select
        reference.project_id,
        reference.dataset_id,
        reference.table_id,
        creation_time,
        false as is_change
    from named_reads
    union all
    select
        project_id,
        dataset_id,
        table_id,
        creation_time,
        true as is_change
    from {{ ref('int_table_events') }}
    where action != 'read'
),

events as (
    select * from every_event
    semi join candidates on every_event.project_id = candidates.project_id
),

last_events as (
    select
        project_id,
        dataset_id,
        table_id,
        is_change,
        max(creation_time) as last_time
    from events
    group by project_id, dataset_id, table_id, is_change
),

-- Some datasets ignore case.
uses as (
    select
        project_id,
        lower(dataset_id) as dataset_key,
        lower(({{ slotbook.whole_table_of('last_events') }}).table_id) as table_key,
        max(last_time) as last_use_time,
        max(last_time) filter (where is_change) as last_change_time
    from last_events
    group by all
),

wildcards as (
    select * from uses
    where table_key like '%*'
),

wildcard_reads as (
    select
        candidates.item_key,
        max(wildcards.last_use_time) as last_wildcard_time
    from candidates
    inner join wildcards
        on candidates.project_id = wildcards.project_id and lower(candidates.dataset_id) = wildcards.dataset_key
            and {{ slotbook.wildcard_covers('wildcards.table_key', 'lower(candidates.table_id)') }}
    group by candidates.item_key
),

-- A project's readers count as loaded while it runs jobs, or while jobs use its other tables.
project_signs as (
    select
        jobs.project_id,
        date_trunc('day', jobs.creation_time) as sign_time
    from {{ ref('int_jobs') }} as jobs
    semi join candidates on jobs.project_id = candidates.project_id
    union
    select
        project_id,
        date_trunc('day', creation_time) as sign_time
    from events
),

silences as (
    select
        windows.*,
        signs.project_id,
        signs.sign_time,
        lag(signs.sign_time, 1, windows.window_start) over (
            partition by windows.region, signs.project_id order by signs.sign_time
        ) as silence_start
    from project_signs as signs
    inner join windows on signs.sign_time between windows.window_start and windows.window_end
),

watched_projects as (
    select
        region,
        project_id,
        bool_and(sign_time < silence_start + interval '{{ silent_project_days }}' day)
        and max(window_end) < max(sign_time) + interval '{{ silent_project_days }}' day as is_watched
    from silences
    group by region, project_id
),

-- No record names a copy's base table, but the copy of an unchanged table has its size.
copies as (
    select distinct
        region,
        active_logical_gib + long_term_logical_gib as logical_gib
    from live_tables
    where is_copy
)

select
    candidates.item_key,
    candidates.region,
    candidates.project_id,
    candidates.dataset_id,
    candidates.table_id,
    candidates.is_materialized_view,
    candidates.snapshot_time,
    candidates.storage_last_modified_time,
    greatest(uses.last_use_time, wildcard_reads.last_wildcard_time) as last_use_time,
    candidates.first_day,
    candidates.last_day,
    candidates.window_start,
    candidates.billing_model,
    candidates.model_note,
    candidates.time_travel_hours,
    case
        when billing_model = 'logical' then active_logical_gib + long_term_logical_gib
        else active_physical_gib + long_term_physical_gib
    end as billed_gib,
    candidates.monthly_cost,
    copies.logical_gib is not null as may_have_copy,
    coalesce(watched_projects.is_watched, false) as is_unused
from candidates
left join uses
    on candidates.project_id = uses.project_id and lower(candidates.dataset_id) = uses.dataset_key
        and lower(candidates.table_id) = uses.table_key
left join wildcard_reads on candidates.item_key = wildcard_reads.item_key
left join watched_projects
    on candidates.region = watched_projects.region and candidates.project_id = watched_projects.project_id
left join copies
    on candidates.region = copies.region and active_logical_gib + long_term_logical_gib = copies.logical_gib
where coalesce(greatest(uses.last_use_time, wildcard_reads.last_wildcard_time) < candidates.window_start, true)
    -- A job that wrote or dropped it after an older snapshot makes that snapshot's size worthless.
    and coalesce(uses.last_change_time < candidates.snapshot_time, true)
