with mentions as (
    select
        user_email as email,
        true as has_jobs
    from {{ ref('int_jobs') }}
    union all
    select
        split_part(member, ':', 2) as email,
        false as has_jobs
    from {{ ref('int_iam_bindings') }}
)

select
    email,
    bool_or(has_jobs) as has_jobs
from mentions
where email != ''
group by email
