with

held as (
    select
        region,
        lower(reservation_id) as reservation_key,
        {{ slotbook.billing_date('hour_start') }} as billing_date,
        min(reservation_id) as reservation_id,
        min(admin_project_id) as admin_project_id,
        sum({{ slotbook.millis_between('period_start', 'period_end') }}) as held_ms
    from {{ ref('int_held_periods') }}
    where reservation_id is not null
    group by all
),

reservations as (
    select
        region,
        reservation_key,
        min(reservation_id) as reservation_id,
        min(admin_project_id) as admin_project_id,
        min(billing_date) as first_held_date,
        max(billing_date) as last_held_date
    from held
    group by region, reservation_key
),

lives as (
    select
        region,
        lower(reservation_id) as reservation_key,
        {{ slotbook.billing_date("min(case when action = 'CREATE' then change_timestamp end)") }} as created_date,
        {{ slotbook.billing_date("max(case when action = 'DELETE' then change_timestamp end)") }} as deleted_date
    from {{ ref('int_reservation_changes') }}
    where not is_snapshot
    group by all
),

days as (
    select
        reservations.*,
        calendar.billing_date,
        least(cast(coalesce(held.held_ms, 0) as double) / calendar.day_ms, 1) as held_share,
        (lives.created_date <= reservations.first_held_date and calendar.billing_date <= lives.created_date)
        or (lives.deleted_date >= reservations.last_held_date and calendar.billing_date >= lives.deleted_date)
            as is_outside_life
    from reservations
    cross join {{ ref('int_history_days') }} as calendar
    left join held
        on reservations.region = held.region and reservations.reservation_key = held.reservation_key
            and calendar.billing_date = held.billing_date
    left join lives on reservations.region = lives.region and reservations.reservation_key = lives.reservation_key
)

select
    region,
    reservation_key,
    reservation_id,
    billing_date,
    held_share,
    case
        when is_outside_life then 0
        when billing_date > first_held_date and billing_date < last_held_date then 1 - held_share
        -- An export has all of an admin project's reservations, so one that it lacks did not exist at the time.
        else 1 - max(held_share) over (partition by region, admin_project_id, billing_date)
    end as unknown_share
from days
