{%- set admin_project = slotbook.reservation_id_part('min(reservation_id)', 'project_id') %}
{%- set it_is_billed = "' BigQuery bills this pull, so try it with --dry-run first.'" %}

with empty_days as (
    select
        *,
        sum(job_count) over (partition by region order by creation_date) as jobs_before
    from {{ ref('daily_coverage') }}
    qualify job_count = 0
),

busiest_projects as (
    select
        region,
        max_by(project_id, (job_count, project_id)) as project_id,
        case when count(*) > 1 then 'organization' else 'project' end as scope
    from {{ ref('int_project_regions') }}
    group by region
),

-- A gap runs until the next day that has records and lacks nothing that a job needed.
reservation_days as (
    select
        *,
        has_estimated_use or unknown_share = 1 as is_gap,
        count(case when held_share > 0 and not has_estimated_use then 1 end)
            over (partition by region, reservation_key order by billing_date) as sound_days_before
    from {{ ref('int_reservation_days') }}
),

incomplete_jobs as (
    select
        jobs.project_id,
        jobs.creation_time,
        case
            when jobs.is_redacted then 'redacted_jobs'
            when jobs.state != 'DONE' then 'unfinished_jobs'
            -- A script can fail before its first statement, or hold only declarations.
            when not scripts.has_children and not scripts.has_unlinked_children
                and greatest(jobs.child_job_count, jobs.total_slot_ms, jobs.total_bytes_billed) > 0
                then 'scripts_without_children'
        end as gap
    from {{ ref('int_jobs') }} as jobs
    left join {{ ref('int_scripts') }} as scripts on jobs.job_key = scripts.job_key
)

select
    'days_without_jobs' as gap,
    empty_days.region as subject,
    count(*) as item_count,
    'No jobs from ' || cast(min(creation_date) as string) || ' to ' || cast(max(creation_date) as string) || ' (UTC).'
    || {{ it_is_billed }} as detail,
    {{ slotbook.pull_views_command('scope', 'project_id', 'empty_days.region', 'min(creation_date)') }} as command
from empty_days
inner join busiest_projects on empty_days.region = busiest_projects.region
group by empty_days.region, jobs_before, project_id, scope
union all
select
    'days_without_held_slots' as gap,
    min(reservation_id) as subject,
    count(*) as item_count,
    'RESERVATIONS_TIMELINE is missing from ' || cast(min(billing_date) as string) || ' to '
    || cast(max(billing_date) as string) || ' (US Pacific). Only the slot time that jobs used is charged.'
    || {{ it_is_billed }} as detail,
    {{ slotbook.pull_views_command("'project'", admin_project, 'region', 'min(billing_date)') }}
    || ' --admin-project ' || {{ slotbook.project_in_command(admin_project) }} as command
from reservation_days
where is_gap
group by region, reservation_key, sound_days_before
union all
select
    'partly_pulled_days' as gap,
    days.region as subject,
    count(*) as item_count,
    'From ' || cast(min(billing_date) as string) || ' to ' || cast(max(billing_date) as string)
    || ' (US Pacific) only a project or a folder was pulled, and others may run in its reservations.'
    || {{ it_is_billed }} as detail,
    {{ slotbook.pull_views_command("'organization'", 'project_id', 'days.region', 'min(billing_date)') }} as command
from {{ ref('int_partly_pulled_days') }} as days
left join busiest_projects on days.region = busiest_projects.region
group by days.region, project_id
union all
select
    gap,
    project_id as subject,
    count(*) as item_count,
    case gap
        when 'redacted_jobs' then 'The listing hid their users and costs. It needs bigquery.jobs.listAll.'
        when 'unfinished_jobs' then 'They were last seen before they finished.'
        else 'Their cost is known only in total. A plain listing leaves children out.'
    end as detail,
    {{ slotbook.pull_command('project_id', 'min(creation_time)') }} as command
from incomplete_jobs
where gap is not null
group by gap, project_id
union all
select
    'unplaced_project' as gap,
    project_id as subject,
    1 as item_count,
    'Its folder and organization are not known.' as detail,
    'gcloud projects get-ancestors ' || {{ slotbook.project_in_command('project_id') }}
    || ' --format=json > ancestors.json && slotbook load ancestors.json' as command
from {{ ref('int_project_periods') }}
where has_jobs and not is_placed
union all
select
    'columns_never_seen' as gap,
    'JOBS' as subject,
    count(*) as item_count,
    'No job has ' || {{ slotbook.concat_in_order('column_name', 'column_name', ', ') }}
    || '. JOBS_BY_PROJECT has every one that your jobs use.' || {{ it_is_billed }} as detail,
    'slotbook pull --views organization --project PROJECT --region REGION' as command
from {{ ref('int_unseen_columns') }}
having count(*) > 0
union all
select
    'incomplete_log_entries' as gap,
    'audit logs' as subject,
    count(*) as item_count,
    'Cloud Logging split them, and some pieces are not loaded.' as detail,
    'gcloud logging read split:* --freshness=30d --format=json > pieces.json && slotbook load pieces.json' as command
from {{ ref('int_waiting_pieces') }}
having count(*) > 0
union all
select
    'set_aside' as gap,
    path as subject,
    count(*) as item_count,
    'In batch ' || cast(batch as string) || coalesce(', first at record ' || cast(min(position) as string), '') || ': '
    || min_by(reason, coalesce(position, 0)) || '. Mend the file and load it again.' as detail,
    'slotbook query "SELECT * FROM slotbook.set_aside WHERE batch = ' || cast(batch as string) || '"' as command
from {{ ref('set_aside') }}
group by batch, path
