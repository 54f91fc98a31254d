{{ config(materialized=slotbook.answer_materialization()) }}

{#- The share of a day that RESERVATIONS_TIMELINE may lack, and for how long its end is news. -#}
{%- set held_tolerance = 0.05 -%}
{%- set habit_days = slotbook.habit_days() %}

-- What the records lack on each day, and what follows from that for comparing the day with others.
with

job_gaps as (
    select
        *,
        left(cast(last_local_time as string), 16) || ' US Pacific' as last_job_time
    from {{ ref('int_covered_days') }}
    where gap is not null
),

reservation_days as (
    select
        {{ slotbook.day_number('billing_date') }} as day_number,
        region,
        reservation_id,
        unknown_share
    from {{ ref('int_reservation_days') }}
    -- With no such records at all, a reservation is estimated in the same way on every day.
    where has_held_records
),

held_gaps as (
    select
        *,
        unknown_share - min(unknown_share) over (
            partition by region, reservation_id order by day_number range {{ habit_days }} preceding
        ) > {{ held_tolerance }} as has_stopped
    from reservation_days
)

select
    day_number,
    region as subject,
    gap,
    gap != 'not_begun' as is_stale,
    case when gap = 'not_begun' then region end as basis,
    case
        when last_job_time is null then 'No job from before this day is loaded.'
        when gap = 'no_jobs' then 'No job is loaded for this day. The last before it was at ' || last_job_time || '.'
        when gap = 'end_cut'
            then 'The day seems partly loaded: its jobs end at ' || last_job_time || ', and usually go on later.'
        else 'The day seems partly loaded: its jobs begin later than usual, and are fewer.'
    end || ' Load or pull the missing jobs. slotbook status lists what is loaded.' as detail
from job_gaps
union all
select
    day_number,
    reservation_id as subject,
    'held_slots' as gap,
    has_stopped as is_stale,
    -- Use stands in for held slots that are not on record, so only days that lack as much can be compared.
    reservation_id || ' ' || cast(cast(round(10 * unknown_share) as int) as string) as basis,
    'RESERVATIONS_TIMELINE lacks ' || {{ slotbook.percent_in_words('unknown_share') }}
    || ' of the day, so slots held and not used are left out. Load it again, or RESERVATION_CHANGES if the'
    || ' reservation was deleted.' as detail
from held_gaps
where unknown_share > {{ held_tolerance }}
