{{ config(materialized=slotbook.answer_materialization()) }}

{#- How many projects and queries are named, and the share of a rise, or of the largest part, that is worth naming. -#}
{%- set named_count = 3 -%}
{%- set least_share_of_rise = 0.05 -%}
{%- set least_share_of_largest = 0.01 %}

-- What rose in each spike and jump. It is compared with the one or two days whose cost is the median, so the changes of
-- all queries and of unused slots add up to the rise.
with

days as (
    select * from {{ ref('int_days_in_jumps') }}
),

rise_days as (
    select
        'spike' as rise,
        subject,
        day_number as first_day,
        day_number,
        low_median_day,
        high_median_day
    from days
    where is_judged and is_spike
    union all
    select
        'jump' as rise,
        subject,
        jump_first_day,
        day_number,
        jump_low_median_day,
        jump_high_median_day
    from days
    where jump_first_day is not null
),

weights as (
    select
        rise_days.rise,
        rise_days.subject,
        rise_days.first_day,
        case parts.part
            when 'own' then rise_days.day_number when 'low' then rise_days.low_median_day else rise_days.high_median_day
        end as day_number,
        cast(case when parts.part = 'own' then 1 else -0.5 end as double) / 1e9 as weight
    from rise_days
    cross join (values ('own'), ('low'), ('high')) as parts (part)
),

query_days as (
    select
        day_number,
        region,
        project_id,
        reservation_id,
        user_email,
        query_hash,
        dbt_model,
        target_table,
        query_key,
        query_name,
        cast(sum(cost_nanos) as bigint) as cost_nanos,
        cast(sum(used_nanos) as bigint) as used_nanos,
        max(used_nanos) as costliest_job_nanos,
        max_by(job_id, (daily.used_nanos, job_key)) as costliest_job_id
    from {{ ref('int_daily_work') }} as daily
    where day_number in (select weights.day_number from weights)
    group by all
),

work as (
    select
        *,
        explode({{ slotbook.array_of(["'total'", 'project_id']) }}) as subject
    from query_days
),

changes as (
    select
        work.*,
        weights.rise,
        weights.first_day,
        weights.weight > 0 as is_own,
        weights.weight * work.used_nanos as used_change,
        case when work.subject = 'total' then weights.weight * (work.cost_nanos - work.used_nanos) else 0 end
            as unused_change
    from weights
    inner join work on weights.day_number = work.day_number and weights.subject = work.subject
),

reservations as (
    select
        rise,
        subject,
        first_day,
        reservation_id,
        sum(unused_change) as unused_change,
        sum(used_change) as used_change
    from changes
    group by all
),

rises as (
    select
        rise,
        subject,
        first_day,
        {{ least_share_of_rise }} * sum(used_change + unused_change) as least_change,
        sum(used_change) as used_change,
        sum(unused_change) as unused_change,
        {{ slotbook.text_at_max('reservation_id', "(reservations.unused_change, coalesce(reservation_id, ''))") }}
            as reservation_id
    from reservations
    group by rise, subject, first_day
),

queries as (
    select
        rise,
        subject,
        first_day,
        project_id,
        sum(used_change) as change,
        sum(case when reservation_id is not null then used_change else 0 end) as reserved_change,
        {% for column in ('user_email', 'query_hash', 'dbt_model', 'query_name', 'costliest_job_id') %}
            {{ slotbook.text_at_max(column, '(costliest_job_nanos, costliest_job_id)', 'is_own') }} as {{ column }},
        {% endfor %}
        query_key
    from changes
    where project_id is not null
    group by rise, subject, first_day, project_id, query_key
),

projects as (
    select
        rise,
        subject,
        first_day,
        project_id,
        sum(change) as change
    from queries
    group by all
),

{% for parts, tie in (('projects', 'project_id'), ('queries', 'project_id, query_key')) %}
    top_{{ parts }} as (
        select
            *,
            row_number() over (partition by rise, subject, first_day order by change desc, {{ tie }}) as place,
            max(change) over (partition by rise, subject, first_day) as largest_change
        from {{ parts }}
        qualify place <= {{ named_count }} and change >= greatest(0.005, {{ least_share_of_largest }} * largest_change)
    ),
{% endfor %}

project_words as (
    select
        rise,
        subject,
        first_day,
        'Projects that rose most: '
        || {{ slotbook.concat_in_order("project_id || ' +' || " ~ slotbook.dollars_in_words('change'), 'place', ', ') }}
        || '.' as words
    from top_projects
    where subject = 'total'
    group by all
),

named_queries as (
    select
        *,
        query_name || ' +' || {{ slotbook.dollars_in_words('change') }}
        || case when 2 * reserved_change > change then ' in a reservation' else ' on demand' end
        || ' (job ' || costliest_job_id || ' in ' || project_id || ')' as phrase
    from top_queries
),

query_words as (
    select
        rise,
        subject,
        first_day,
        'Queries that rose most: ' || {{ slotbook.concat_in_order('phrase', 'place', '; ') }} || '.' as words
    from named_queries
    group by all
),

worded as (
    select
        rises.*,
        rises.used_change >= rises.least_change as has_use_risen,
        case when rises.unused_change >= rises.least_change then
                'Slots held and not used rose by ' || {{ slotbook.dollars_in_words('rises.unused_change') }}
                || coalesce(', most in ' || rises.reservation_id, '') || '.'
        end as unused_words,
        concat_ws(' ', project_words.words, query_words.words) as used_words
    from rises
    left join project_words using (rise, subject, first_day)
    left join query_words using (rise, subject, first_day)
),

causes as (
    select
        *,
        case
            when not has_use_risen then unused_words
            when unused_change > used_change then concat_ws(' ', unused_words, used_words)
            else concat_ws(' ', used_words, unused_words)
        end as cause
    from worded
)

select
    days.*,
    spikes.cause as spike_cause,
    jumps.cause as jump_cause,
    top_queries.project_id,
    top_queries.user_email,
    top_queries.query_hash,
    top_queries.dbt_model
from days
left join causes as spikes
    on days.subject = spikes.subject and days.day_number = spikes.first_day and spikes.rise = 'spike'
left join causes as jumps on days.jump_first_day = jumps.first_day and jumps.rise = 'jump'
left join top_queries
    on jumps.first_day = top_queries.first_day and jumps.rise = top_queries.rise and jumps.has_use_risen
        and top_queries.place = 1
