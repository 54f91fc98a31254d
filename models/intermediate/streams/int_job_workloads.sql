{{ config(materialized=slotbook.answer_materialization()) }}

with

jobs as (
    select
        jobs.job_key,
        jobs.user_email,
        jobs.project_id,
        jobs.reservation_id,
        placed.folder_numbers,
        filter(
            jobs.labels, {{ slotbook.each('label') }} array_contains(fields_in_use, 'label:' || lower(label.key))
        ) as labels
    from {{ ref('int_job_work') }} as jobs
    cross join {{ slotbook.fields_in_use(ref('int_workload_patterns')) }}
    left join {{ ref('int_placed_jobs') }} as placed
        on jobs.job_key = placed.job_key and {{ slotbook.has_workload_rules('folder') }}
),

-- Jobs that no rule can tell apart are matched once.
kinds as (
    select
        user_email,
        project_id,
        reservation_id,
        folder_numbers,
        labels,
        cast(null as string) as dataset_id,
        array_agg(job_key) as job_keys
    from jobs
    group by user_email, project_id, reservation_id, folder_numbers, labels
),

described as (
    select
        job_keys,
        array_min(job_keys) as kind_key,
        {{ slotbook.traits() }} as traits
    from kinds
    cross join {{ slotbook.fields_in_use(ref('int_workload_patterns')) }}
),

cases as (
    select
        kind_key,
        explode(traits) as trait
    from described
),

matches as (
    {{ slotbook.matching_patterns('cases', ref('int_workload_patterns')) }}
),

first_matches as (
    select
        cases.kind_key,
        min_by(matches.workload, matches.rule_number) as workload,
        min_by(matches.workload_field, matches.rule_number) as workload_field
    from cases
    inner join matches on cases.trait = matches.trait
    group by cases.kind_key
)

select
    first_matches.workload,
    first_matches.workload_field,
    explode(described.job_keys) as job_key
from described
inner join first_matches on described.kind_key = first_matches.kind_key
