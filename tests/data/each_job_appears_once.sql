-- Joins go by job_key, so this also finds two jobs whose keys collide.
with identities as (
    select distinct
        job_key,
        region,
        project_id,
        job_id
    from {{ ref('int_job_events') }}
    where problem is null
),

counted as (
    select
        job_key,
        1 as identity_count,
        0 as row_count
    from identities
    union all
    select
        job_key,
        0 as identity_count,
        1 as row_count
    from {{ ref('int_placed_jobs') }}
)

select job_key from counted
group by job_key
having sum(identity_count) != 1 or sum(row_count) != 1
