{{ config(materialized=slotbook.answer_materialization()) }}

{#- The share of a day's cost below which a region's gap leaves the total fit to compare. -#}
{%- set least_cost_share = 0.05 %}

-- The days that get an expected cost: the total's up to a week past the judged day, and each project's on that day,
-- with its earlier days of that weekday. The total has unused slots in it, and a project only what it used.
with

work as (
    select
        *,
        explode({{ slotbook.array_of(["'total'", 'project_id']) }}) as subject
    from {{ ref('int_project_days') }}
),

gaps as (
    select * from {{ ref('int_day_gaps') }}
),

region_costs as (
    select
        region,
        cast(sum(cost_nanos) as double) / count(distinct day_number) as daily_nanos
    from work
    where subject = 'total' and silence is null
    group by region
),

major_regions as (
    select region
    from region_costs
    qualify daily_nanos >= {{ least_cost_share }} * sum(daily_nanos) over ()
),

day_gaps as (
    select
        day_number,
        max(is_stale) as is_total_short,
        max(subject = 'total') as is_all_short,
        {{ slotbook.concat_in_order('basis', 'basis', ', ') }} as basis
    from gaps
    where subject = 'total' or gap = 'held_slots' or subject in (select major_regions.region from major_regions)
    group by day_number
),

silent_days as (
    select distinct day_number from work
    where silence is not null
),

days as (
    select
        covered.day_number,
        coalesce(day_gaps.is_total_short, false) or silent_days.day_number is not null as is_total_short,
        coalesce(day_gaps.is_all_short, false) as is_all_short,
        coalesce(day_gaps.basis, '') as basis,
        covered.day_number = {{ slotbook.judged_day() }} as is_judged,
        {{ slotbook.judged_day() }} - covered.day_number as age
    from {{ ref('int_covered_days') }} as covered
    left join day_gaps on covered.day_number = day_gaps.day_number
    left join silent_days on covered.day_number = silent_days.day_number
    where covered.region = 'total'
),

costs as (
    select
        subject,
        day_number,
        sum(case when subject = 'total' then cost_nanos else used_nanos end) as cost_nanos,
        sum(job_count) as job_count,
        sum(unpriced_job_count) as unpriced_job_count,
        max(has_estimated_slots) as has_estimated_slots,
        max(case when subject != 'total' then silence end) as silence
    from work
    group by subject, day_number
),

project_regions as (
    select distinct
        work.project_id,
        work.region
    from work
    inner join days on work.day_number = days.day_number
    where days.is_judged and work.project_id is not null
),

-- A gap in one region says nothing against a project that works in another.
project_gaps as (
    select distinct
        project_regions.project_id,
        gaps.day_number
    from project_regions
    inner join gaps on project_regions.region = gaps.subject
),

subject_days as (
    select
        'total' as subject,
        day_number,
        is_judged,
        not is_total_short as is_whole,
        basis
    from days
    union all
    select
        projects.project_id as subject,
        days.day_number,
        days.is_judged,
        not days.is_all_short and project_gaps.project_id is null as is_whole,
        days.basis
    from (select distinct project_id from project_regions) as projects
    cross join days
    left join project_gaps
        on projects.project_id = project_gaps.project_id and days.day_number = project_gaps.day_number
    where days.age % 7 = 0
),

coming_week as (
    select
        coalesce(max_by(basis, day_number) filter (where not is_total_short), '') as basis,
        max(day_number) as judged_day
    from days
)

select
    subject_days.subject,
    subject_days.day_number,
    subject_days.is_judged,
    subject_days.is_whole and costs.silence is null as is_whole,
    subject_days.basis,
    cast(coalesce(costs.cost_nanos, 0) as bigint) as cost_nanos,
    cast(coalesce(costs.job_count, 0) as bigint) as job_count,
    cast(coalesce(costs.unpriced_job_count, 0) as bigint) as unpriced_job_count,
    coalesce(costs.has_estimated_slots, false) as has_estimated_slots,
    -- When its region's jobs are missing, it is no news that a project's are.
    case when subject_days.is_whole then costs.silence end as silence
from subject_days
left join costs on subject_days.subject = costs.subject and subject_days.day_number = costs.day_number
union all
select
    'total' as subject,
    explode({{ slotbook.series('judged_day + 1', 'judged_day + 7') }}) as day_number,
    false as is_judged,
    false as is_whole,
    basis,
    cast(null as bigint) as cost_nanos,
    cast(0 as bigint) as job_count,
    cast(0 as bigint) as unpriced_job_count,
    false as has_estimated_slots,
    cast(null as string) as silence
from coming_week
