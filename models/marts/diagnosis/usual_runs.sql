{% set most_runs = 30 %}
{% set fewest_earlier_runs = 3 %}

with

-- A hash changes with a view or schema under the query, so runs are also alike by what they build.
alike as (
    select
        *,
        'query_hash' as basis,
        query_hash as subject
    from {{ ref('int_job_runs') }}
    where query_hash is not null
    union all
    select
        *,
        'dbt_model' as basis,
        dbt_model as subject
    from {{ ref('int_job_runs') }}
    where dbt_model is not null
    union all
    select
        *,
        'target_table' as basis,
        target_table as subject
    from {{ ref('int_job_runs') }}
    where target_table is not null
),

-- One model or table takes several kinds of statement, which are not runs of the same thing.
kinds as (
    select
        *,
        case when basis = 'query_hash' then '' else coalesce(kind, '') end as compared_kind
    from alike
),

-- Failures, cache hits and unfinished jobs have usual runs, but are none themselves.
numbered as (
    select
        *,
        count(case when did_whole_work then 1 end) over (
            partition by region, basis, subject, compared_kind
            order by creation_time, job_id, project_id rows unbounded preceding
        ) as run_number
    from kinds
),

counted as (
    select
        *,
        run_number - case when did_whole_work then 1 else 0 end as earlier_count
    from numbered
),

-- The latest runs before the job. One of the first few is compared with those that followed it too.
wanted as (
    select
        *,
        explode({{ slotbook.series(
            'greatest(earlier_count - %d, 1)' % (most_runs - 1),
            'case when earlier_count >= %d then earlier_count else %d end' % (fewest_earlier_runs, most_runs)
        ) }}) as wanted_number
    from counted
)

select
    jobs.region,
    jobs.project_id,
    jobs.job_id,
    jobs.basis,
    jobs.subject,
    runs.project_id as run_project_id,
    runs.job_id as run_job_id,
    runs.creation_time as run_creation_time,
    runs.run_number <= jobs.earlier_count as is_earlier,
    runs.queued_ms,
    runs.run_ms,
    runs.slot_ms,
    runs.billed_bytes,
    runs.timeline_from as run_timeline_from,
    runs.timeline_to as run_timeline_to
from wanted as jobs
inner join numbered as runs
    on jobs.region = runs.region and jobs.basis = runs.basis and jobs.subject = runs.subject
        and jobs.compared_kind = runs.compared_kind and jobs.wanted_number = runs.run_number
where runs.did_whole_work and runs.job_key != jobs.job_key
