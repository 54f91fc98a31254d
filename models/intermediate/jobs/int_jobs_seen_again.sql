{{ config(
    materialized='appended',
    partition_by=slotbook.partitions(['batch']),
    pre_hook='{{ slotbook.forget_touched_jobs() }}',
    post_hook='{{ slotbook.note_jobs_seen() }}',
) }}

-- Most jobs have one record, which needs no merging and is not stored a second time. These are the others.
with jobs as (
    select
        job_key,
        min(creation_time) as first_time,
        max(creation_time) as last_time,
        max(batch) as batch
    from {{ ref('int_job_events') }}
    where problem is null {% if slotbook.last_batch_seen() %} and job_key in ({{ slotbook.touched_jobs() }}) {% endif %}
    group by job_key
    having count(*) > 1 or bool_or(source = 'timeline_export')
),

sightings as (
    select
        job_key,
        source,
        batch,
        file,
        position,
        {{ slotbook.hash_of(slotbook.job_row_columns() | reject('eq', 'batch') | list) }} as content_hash
    from {{ ref('int_job_events') }} as events
    where problem is null and {{ slotbook.is_created_near('jobs') }} and job_key in (select jobs.job_key from jobs)
),

first_sightings as (
    select
        *,
        min(content_hash) over job = max(content_hash) over job and source != 'timeline_export' as is_repeat
    from sightings
    window job as (partition by job_key)
    qualify row_number() over (partition by job_key order by batch, file, position) = 1
)

select
    jobs.job_key,
    jobs.first_time,
    jobs.last_time,
    first_sightings.is_repeat,
    first_sightings.batch as first_batch,
    first_sightings.file as first_file,
    first_sightings.position as first_position,
    jobs.batch
from jobs
inner join first_sightings on jobs.job_key = first_sightings.job_key
