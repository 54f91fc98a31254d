{% set reserved_job = {'project_id': 'string', 'job_id': 'string', 'share': 'double'} %}
{#- A job with no amount speaks for a finding only if none has one. #}
{% set newest = '(share is not null, creation_time, project_id, job_id)' %}
{% set costliest = '(coalesce(used_nanos, 0), creation_time, project_id, job_id)' %}
{#- A week, or three of the finding's usual steps. #}
{% set longest_silence = 'greatest(7, 3 * span_days / nullif(active_day_count - 1, 0))' %}

with

totals as (
    select
        finding,
        subject,
        owner,
        kind,
        region,
        count(*) as job_count,
        count(*) - count(used_nanos) as unpriced_job_count,
        min(billing_date) as first_date,
        max(billing_date) as last_date,
        count(distinct billing_date) as active_day_count,
        sum(cost_nanos) as cost_nanos,
        sum(used_nanos) as used_nanos,
        sum(case when needs_replay then 0 * claimed_nanos else claimed_nanos end) as saving_nanos,
        sum(case when needs_replay then claimed_nanos end) as reserved_nanos,
        sum(freed_slot_ms) as freed_slot_ms,
        bool_or(has_unknown_slots) as has_unknown_slots,
        array_agg({{ slotbook.struct_of({
            'project_id': 'project_id', 'job_id': 'job_id', 'share': 'least(share, 1)',
        }) }})
        filter (where needs_replay and freed_slot_ms > 0) as reserved_jobs,
        max_by(evidence, {{ newest }}) as evidence,
        max_by(fix, {{ newest }}) as fix,
        max_by(project_id || '.' || job_id, {{ newest }}) as newest_job,
        max_by(project_id || '.' || job_id, {{ costliest }}) as costliest_job,
        max_by(project_id, {{ costliest }}) as project_id,
        {{ slotbook.text_at_max('user_email', costliest) }} as user_email,
        {{ slotbook.text_at_max('query_hash', costliest) }} as query_hash
    from {{ ref('int_claimed_jobs') }}
    group by finding, subject, owner, kind, region
),

timed as (
    select
        totals.*,
        days.day_count,
        days.loaded_days,
        days.is_long_enough,
        {{ slotbook.days_between('days.first_day', 'totals.first_date') }} as days_before,
        {{ slotbook.days_between('totals.last_date', 'days.last_day') }} as days_after,
        {{ slotbook.days_between('totals.first_date', 'totals.last_date') }} as span_days
    from totals
    left join {{ ref('finding_days') }} as days on totals.region = days.region
),

trends as (
    select
        *,
        case
            when days_after > {{ longest_silence }} then 'stopped'
            when days_before > {{ longest_silence }} then 'new'
        end as trend
    from timed
),

about_jobs as (
    select
        finding,
        subject,
        owner,
        kind,
        {{ slotbook.from_nanos('saving_nanos') }} as saving,
        {{ slotbook.from_nanos('case when is_long_enough then round(saving_nanos * 30.0 / loaded_days) end') }}
            as monthly_saving,
        cast(freed_slot_ms as double) / 3600000 as slot_hours,
        concat_ws(
            ' ',
            evidence,
            'This counts ' || {{ slotbook.count_in_words('job_count', 'job') }}
            || case when first_date = last_date then ' on ' else ' from ' || cast(first_date as string) || ' to ' end
            || cast(last_date as string)
            || coalesce(', which cost ' || {{ slotbook.dollars_in_words(slotbook.from_nanos('used_nanos')) }}, '')
            || case
                when cost_nanos > used_nanos + 10000000
                    then
                        ' (' || {{ slotbook.dollars_in_words(slotbook.from_nanos('cost_nanos')) }}
                        || ' with unused slots)'
                else ''
            end
            || case
                when job_count = 1 then ': ' || newest_job
                when newest_job = costliest_job then '. The latest and costliest is ' || newest_job
                else '. The latest is ' || newest_job || ', and the costliest ' || costliest_job
            end || '.',
            case trend
                when 'new'
                    then
                        'It began late in the window'
                        || coalesce(', and those jobs cost ' || {{ slotbook.dollars_in_words(
                            slotbook.from_nanos('used_nanos') ~ ' / (span_days + 1)'
                        ) }} || ' a day', '') || '.'
                when 'stopped'
                    then 'None ran in the last ' || cast(days_after as string) || ' days, so it may have stopped.'
            end,
            'No cost is known for ' || {{ slotbook.count_in_words('nullif(unpriced_job_count, 0)', 'job') }} || '.',
            case
                when has_unknown_slots
                    then 'The slots held then are not known, and under a baseline this saves no cash: '
                        || 'load RESERVATIONS_TIMELINE.'
            end
        ) as evidence,
        fix,
        region,
        project_id,
        user_email,
        job_count,
        query_hash,
        first_date,
        last_date,
        trend,
        case when is_long_enough then day_count end as day_count,
        case when is_long_enough then loaded_days end as loaded_days,
        {{ slotbook.from_nanos('coalesce(reserved_nanos, 0)') }} as reserved_cost,
        array_sort(coalesce(reserved_jobs, {{ slotbook.missing_value([reserved_job]) }})) as reserved_jobs
    from trends
    -- Under a cent is worth nobody's time. An unknown amount may be more.
    where coalesce(saving_nanos + coalesce(reserved_nanos, 0) >= 10000000, true) or freed_slot_ms >= 3600000
),

every_finding as (
    select * from about_jobs
    union all
    select
        finding,
        subject,
        owner,
        kind,
        cast(saving as decimal(38, 9)) as saving,
        cast(monthly_saving as decimal(38, 9)) as monthly_saving,
        null as slot_hours,
        evidence,
        fix,
        region,
        project_id,
        null as user_email,
        0 as job_count,
        null as query_hash,
        null as first_date,
        null as last_date,
        null as trend,
        null as day_count,
        null as loaded_days,
        {{ slotbook.from_nanos(0) }} as reserved_cost,
        {{ slotbook.missing_value([reserved_job]) }} as reserved_jobs
    from {{ ref('int_storage_findings') }}
)

select
    every_finding.*,
    coalesce(rules.title, every_finding.finding) as title
from every_finding
left join {{ ref('finding_rules') }} as rules on every_finding.finding = rules.finding
