{{ config(materialized='table') }}

-- Google hashes only the successful queries that miss the cache, and only the views have that hash.
with

runs as (
    select
        job_key,
        region,
        creation_time,
        timeline_from,
        timeline_to,
        query_text_hash,
        nullif(query_info.query_hashes.normalized_literals, '') as query_hash
    from {{ ref('int_jobs') }}
    where query_text_hash is not null
),

partly_hashed_texts as (
    select
        region,
        query_text_hash,
        min_by(query_hash, (creation_time, job_key)) filter (where query_hash is not null) as first_hash
    from runs
    where
        query_text_hash in (
            select hashed.query_text_hash from runs as hashed
            where hashed.query_hash is not null
        )
    group by region, query_text_hash
    having count(query_hash) between 1 and count(*) - 1
),

-- A text gets a new hash when a view or schema under it changes, so the latest hashed run decides.
matched as (
    select
        job_key,
        timeline_from,
        timeline_to,
        query_hash as own_hash,
        first_hash,
        max(case when query_hash is not null then {{ slotbook.struct_of({
            'creation_time': 'creation_time', 'query_hash': 'query_hash',
        }) }} end) over (partition by region, query_text_hash order by creation_time) as latest_hashed
    from runs
    inner join partly_hashed_texts using (region, query_text_hash)
)

select
    job_key,
    coalesce(latest_hashed.query_hash, first_hash) as query_hash,
    timeline_from,
    timeline_to
from matched
where own_hash is null
