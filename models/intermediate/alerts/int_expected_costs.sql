{{ config(materialized=slotbook.answer_materialization()) }}

{#- How many weeks are looked at, and how many of them must be on record. -#}
{%- set weeks = 8 -%}
{%- set least_weeks = 4 -%}
{#- A spike is above the expected cost by more than each of these. -#}
{%- set spreads = 4 -%}
{%- set share_of_expected = 0.25 -%}
{%- set least_dollars = 50 -%}
{#- By how much a day's share of unpriced jobs may pass that of the day that it is compared with. -#}
{%- set unpriced_tolerance = 0.25 %}

-- Expected is the median of the same weekday in the weeks before. Unlike a mean, it ignores the last spike.
with

days as (
    select
        *,
        coalesce(cast(unpriced_job_count as double) / nullif(job_count, 0), 0) as unpriced_share
    from {{ ref('int_compared_days') }}
),

comparable as (
    select
        days.subject,
        days.day_number,
        others.day_number as other_day,
        days.day_number - others.day_number as age,
        others.cost_nanos,
        others.job_count - others.unpriced_job_count as priced_job_count
    from days
    inner join days as others
        on days.subject = others.subject
            and others.day_number between days.day_number - {{ 7 * weeks }} and days.day_number + 7
    where (days.subject = 'total' or days.is_judged) and others.is_whole
        and others.unpriced_share <= days.unpriced_share + {{ unpriced_tolerance }}
        -- Estimated slots are at list price, so a project's use seems to rise only when it turns to them.
        and (days.basis = others.basis or (days.subject != 'total' and not days.has_estimated_slots))
),

-- The mart cost_jumps also leans on neighbors: working days or weekend days, before the day if there are any.
neighbors as (
    select * from comparable
    where subject = 'total' and age != 0 and age <= 14
        and {{ slotbook.is_weekend('day_number') }} = {{ slotbook.is_weekend('other_day') }}
    qualify age > 0 or max(age) over (partition by day_number) < 0
),

samples as (
    select
        *,
        'weekday' as method
    from comparable
    where age > 0 and age % 7 = 0
    union all
    select
        *,
        'neighbors' as method
    from neighbors
),

ranked as (
    select
        *,
        median(cost_nanos) over sample as median_nanos,
        count(*) over sample as sample_count,
        row_number() over (partition by subject, day_number, method order by cost_nanos, other_day) as place
    from samples
    window sample as (partition by subject, day_number, method)
),

medians as (
    select
        subject,
        day_number,
        method,
        sample_count,
        cast(round(median_nanos) as bigint) as expected_nanos,
        -- The factor makes it a standard deviation, where noise is normal.
        cast(round(1.4826 * median(abs(cost_nanos - median_nanos))) as bigint) as spread_nanos,
        median(priced_job_count) as usual_priced_job_count,
        max(case when place = div(sample_count + 1, 2) then other_day end) as low_median_day,
        max(case when place = div(sample_count + 2, 2) then other_day end) as high_median_day
    from ranked
    group by subject, day_number, method, sample_count, median_nanos
),

limits as (
    select
        days.*,
        methods.method,
        coalesce(medians.sample_count, 0) as sample_count,
        coalesce(medians.sample_count, 0) >= {{ least_weeks }} as has_history,
        medians.expected_nanos,
        medians.spread_nanos,
        medians.usual_priced_job_count,
        medians.low_median_day,
        medians.high_median_day,
        greatest({{ spreads }} * medians.spread_nanos, cast({{ share_of_expected }} * medians.expected_nanos as bigint))
            as noise_nanos
    from days
    cross join (values ('weekday'), ('neighbors')) as methods (method)
    left join medians
        on days.subject = medians.subject and days.day_number = medians.day_number and methods.method = medians.method
    where days.subject = 'total' or (days.is_judged and methods.method = 'weekday')
),

with_limit as (
    select
        *,
        case when has_history then expected_nanos + greatest(noise_nanos, {{ least_dollars * 10 ** 9 }}) end
            as limit_nanos
    from limits
)

-- What is missing from a day can only add to its cost, so a part of a day can be a spike too.
select
    *,
    coalesce(cost_nanos > limit_nanos, false) as is_spike,
    -- Unpriced jobs on top of the usual work leave a day's cost comparable. In its place, they do not.
    unpriced_share > {{ unpriced_tolerance }}
    and job_count - unpriced_job_count <= {{ 1 - unpriced_tolerance }} * coalesce(usual_priced_job_count, job_count)
        as is_mostly_unpriced
from with_limit
