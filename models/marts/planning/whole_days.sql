{#- How far a schedule may drift, and what share of the usual work may be missing, in a day that counts as whole. -#}
{%- set drift_minutes = 30 -%}
{%- set missing_share = 0.02 -%}

-- No record says where an export was cut. A day is cut short if the region usually works in the hours that it lacks.
with

moments as (
    select
        region,
        date_trunc('minute', creation_time) as moment,
        count(*) as job_count,
        sum(case when {{ slotbook.is_not_script() }} then coalesce(total_slot_ms, 0) else 0 end) as slot_ms,
        max(last_observed_time) as end_time
    from {{ ref('int_jobs') }}
    group by region, date_trunc('minute', creation_time)
    union all
    -- A first day also lacks the work that runs on from the day before.
    select
        jobs.region,
        hours.hour_start as moment,
        0 as job_count,
        sum(hours.slot_ms) as slot_ms,
        max(jobs.last_observed_time) as end_time
    from {{ ref('int_jobs') }} as jobs
    inner join {{ ref('int_job_hours') }} as hours on jobs.job_key = hours.job_key
    -- As a bare comparison it would be part of the join, and every job's day would be worked out.
    where {{ slotbook.days_between(
        slotbook.billing_date('jobs.creation_time'), slotbook.billing_date('hours.hour_start')
    ) }} > 0
    group by jobs.region, hours.hour_start
),

local_moments as (
    select
        *,
        cast(local_time as date) as billing_date,
        60 * hour(local_time) + minute(local_time) as day_minute,
        div({{ slotbook.millis_between('moment', 'local_time') }}, 60000) as zone_minutes
    from (
        select *, from_utc_timestamp(moment, '{{ slotbook.billing_time_zone() }}') as local_time from moments
    ) as converted
),

edges as (
    select
        region,
        min(billing_date) as first_day,
        min_by(day_minute, moment) as first_minute,
        min_by(zone_minutes, moment) as first_zone_minutes,
        max(billing_date) as last_creation_day,
        max_by(day_minute, moment) as last_minute,
        max_by(zone_minutes, moment) as last_zone_minutes,
        {{ slotbook.billing_date('max(end_time)') }} as last_day,
        count(distinct billing_date) as creation_day_count
    from local_moments
    where job_count > 0
    group by region
),

-- Schedules follow either UTC or the local clock, so across a change of the clocks they may differ by that much more.
compared as (
    select
        edges.region,
        'first' as edge,
        others.billing_date,
        others.job_count,
        others.slot_ms,
        others.billing_date != edges.last_creation_day as is_between,
        others.day_minute >= edges.first_minute as is_covered,
        edges.first_minute - others.day_minute
        > {{ drift_minutes }} + abs(others.zone_minutes - edges.first_zone_minutes) as is_lacking
    from edges
    inner join local_moments as others on edges.region = others.region and edges.first_day != others.billing_date
    union all
    select
        edges.region,
        'last' as edge,
        others.billing_date,
        others.job_count,
        others.slot_ms,
        others.billing_date != edges.first_day as is_between,
        others.day_minute <= edges.last_minute as is_covered,
        others.day_minute - edges.last_minute
        > {{ drift_minutes }} + abs(others.zone_minutes - edges.last_zone_minutes) as is_lacking
    from edges
    inner join local_moments as others
        on edges.region = others.region and edges.last_creation_day != others.billing_date
    where others.job_count > 0
),

cuts as (
    select
        region,
        edge,
        cast(sum(case when is_between and is_covered then job_count else 0 end) as double)
        / nullif(sum(case when is_between then job_count end), 0) as covered_share
    from compared
    group by region, edge
    having 2 * count(distinct case when is_lacking then billing_date end) >= count(distinct billing_date)
        and (
            sum(case when is_lacking then job_count else 0 end) > {{ missing_share }} * sum(job_count)
            or sum(case when is_lacking then slot_ms else 0 end) > {{ missing_share }} * sum(slot_ms)
        )
),

-- Held slots are billed only for the minutes that RESERVATIONS_TIMELINE covers.
metered as (
    select
        region,
        {{ slotbook.billing_date('min(period_start)') }} as first_day,
        {{ slotbook.billing_date("min(period_start) - interval '%d' minute" % drift_minutes) }} as day_before_start,
        {{ slotbook.billing_date('max(period_end)') }} as last_day,
        {{ slotbook.billing_date("max(period_end) + interval '%d' minute" % drift_minutes) }} as day_after_end
    from {{ ref('int_timeline_periods') }}
    group by region
),

judged as (
    select
        edges.region,
        edges.first_day,
        edges.last_day,
        case
            when first_cut.edge is not null then edges.first_day + 1
            when metered.first_day = edges.first_day and metered.day_before_start = edges.first_day
                then edges.first_day + 1
            else edges.first_day
        end as first_whole_day,
        case
            when last_cut.edge is not null then edges.last_creation_day - 1
            when metered.last_day = edges.last_creation_day and metered.day_after_end = edges.last_creation_day
                then edges.last_creation_day - 1
            -- Where jobs run for days, as continuous queries do, a day needs no new job to be whole.
            when edges.last_day - cast(2 * edges.creation_day_count as int) >= edges.first_day
                then greatest(edges.last_creation_day, edges.last_day - 1)
            else edges.last_creation_day
        end as last_whole_day,
        case when first_cut.edge is null then 1 else first_cut.covered_share end as first_day_share,
        case when last_cut.edge is null then 1 else last_cut.covered_share end as last_day_share
    from edges
    left join cuts as first_cut on edges.region = first_cut.region and first_cut.edge = 'first'
    left join cuts as last_cut on edges.region = last_cut.region and last_cut.edge = 'last'
    left join metered on edges.region = metered.region
)

select
    region,
    first_day,
    last_day,
    case when judged.first_whole_day <= judged.last_whole_day then judged.first_whole_day end as first_whole_day,
    case when judged.first_whole_day <= judged.last_whole_day then judged.last_whole_day end as last_whole_day,
    first_day_share,
    last_day_share
from judged
