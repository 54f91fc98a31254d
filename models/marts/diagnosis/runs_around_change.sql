{% set recent_days = 28 %}
{% set most_runs = 30 %}
{% set fewest_runs_of_a_version = 3 %}
{% set most_runs_of_others = 1 %}

-- An edited query has a new hash, and its usual runs soon are all as dear as it is. What it builds stays the same.
with

builds as (
    select
        *,
        'target_table' as basis,
        target_table as subject
    from {{ ref('int_job_runs') }}
    where target_table is not null
    union all
    select
        *,
        'dbt_model' as basis,
        dbt_model as subject
    from {{ ref('int_job_runs') }}
    where dbt_model is not null
),

runs as (
    select
        *,
        -- Google's hash and a hash of the text differ for one and the same query.
        coalesce(kind, '') || case when {{ slotbook.is_hash_of_text('query_hash') }} then ' by text' else '' end
            as compared_kind
    from builds
    where did_whole_work and query_hash is not null
),

numbered as (
    select
        *,
        row_number() over (
            partition by region, project_id, basis, subject, compared_kind order by creation_time, job_id
        ) as run_number
    from runs
),

versions as (
    select
        *,
        min(run_number) over so_far as first_number,
        min(creation_time) over so_far as change_time,
        count(*) over so_far as count_so_far,
        count(*) over (partition by region, project_id, basis, subject, compared_kind, query_hash) as version_run_count
    from numbered
    window so_far as (
        partition by region, project_id, basis, subject, compared_kind, query_hash
        order by run_number rows unbounded preceding
    )
),

-- Hashes that follow each other are versions of one query. Hashes that take turns are several queries.
changed as (
    select * from versions
    where run_number - first_number + 1 - count_so_far <= {{ most_runs_of_others }}
        and creation_time <= change_time + interval '{{ recent_days }}' day
),

-- No run has the number 0. It keeps the series from running backwards for a first version.
wanted as (
    select
        *,
        explode(concat(
            {{ slotbook.series('greatest(first_number - %d, 0)' % most_runs, 'first_number - 1') }},
            {{ slotbook.series('greatest(run_number - %d, first_number)' % (most_runs - 1), 'run_number') }}
        )) as wanted_number
    from changed
)

select
    jobs.region,
    jobs.project_id,
    jobs.job_id,
    jobs.basis,
    jobs.subject,
    jobs.change_time,
    others.job_id as run_job_id,
    others.creation_time as run_creation_time,
    others.run_number < jobs.first_number as is_before,
    others.run_ms,
    others.slot_ms,
    others.billed_bytes
from wanted as jobs
inner join versions as others
    on jobs.region = others.region and jobs.project_id = others.project_id and jobs.basis = others.basis
        and jobs.subject = others.subject and jobs.compared_kind = others.compared_kind
        and jobs.wanted_number = others.run_number
where
    case
        -- Where each run has a hash of its own, a new one is no news.
        when others.run_number < jobs.first_number then others.version_run_count >= {{ fewest_runs_of_a_version }}
        else others.query_hash = jobs.query_hash
    end
