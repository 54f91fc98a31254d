{{ config(materialized='table') }}

{%- set fields = [
    'edition', 'baseline', 'autoscale_max_slots', 'scaling_mode', 'mode_max_slots', 'may_borrow',
    'target_job_concurrency', 'secondary_location', 'is_standby', 'reservation_group', 'labels',
] %}

with

ordered as (
    select
        *,
        coalesce(action = 'DELETE', false) as is_deleted,
        row_number() over (
            partition by region, reservation_key
            order by
                last_time,
                source != 'timeline',
                replaced_time nulls first,
                case action when 'CREATE' then 1 when 'DELETE' then 3 else 2 end,
                first_time,
                baseline nulls first,
                autoscale_max_slots nulls first,
                source,
                reservation_id
        ) as place
    from {{ ref('int_reservation_sightings') }}
),

-- A reservation made again under the same name inherits nothing from the deleted one.
lives as (
    select
        *,
        count(case when is_deleted then 1 end) over in_order * 2 - case when is_deleted then 1 else 0 end as life,
        case
            when place = 1 then min(covered_from) over (partition by region, reservation_key)
            else greatest(first_time, lag(last_time) over in_order)
        end as valid_from
    from ordered
    window in_order as (partition by region, reservation_key order by place)
),

-- What a record does not tell comes from the last one that does, or else from the first.
filled as (
    select
        region,
        reservation_key,
        admin_project_id,
        reservation_name,
        reservation_id,
        source,
        place,
        life,
        is_deleted,
        last_time,
        valid_from,
        {%- for field in fields %}
            {{ slotbook.carried(field) }} as {{ field }},
        {%- endfor %}
        max(creation_time) over whole_life as creation_time,
        coalesce(max(autoscaled_slots) over whole_life, 0) as most_autoscaled_slots
    from lives
    window
        whole_life as (partition by region, reservation_key, life),
        so_far as (partition by region, reservation_key, life order by place rows unbounded preceding)
),

sized as (
    select
        *,
        case
            when is_deleted then null
            when coalesce(scaling_mode != '', true) and mode_max_slots is not null then mode_max_slots
            when autoscale_max_slots is not null then baseline + autoscale_max_slots
            when most_autoscaled_slots = 0 then baseline
        end as max_slots
    from filled
),

compared as (
    select
        *,
        coalesce(
            edition != lag(edition) over in_order or baseline != lag(baseline) over in_order
            or max_slots != lag(max_slots) over in_order or may_borrow != lag(may_borrow) over in_order,
            false
        ) as is_change
    from sized
    window in_order as (partition by region, reservation_key, life order by place)
)

select
    region,
    reservation_key,
    admin_project_id,
    reservation_name,
    reservation_id,
    source,
    is_deleted,
    last_time,
    valid_from,
    coalesce(lead(valid_from) over (partition by region, reservation_key order by place), {{ slotbook.end_of_time() }})
        as valid_to,
    edition,
    baseline,
    max_slots,
    most_autoscaled_slots,
    may_borrow,
    nullif(scaling_mode, '') as scaling_mode,
    nullif(target_job_concurrency, 0) as target_job_concurrency,
    nullif(secondary_location, '') as secondary_location,
    is_standby,
    nullif(reservation_group, '') as reservation_group,
    labels,
    greatest(
        creation_time,
        max(case when is_change then valid_from end) over (partition by region, reservation_key, life order by place)
    ) as settings_time
from compared
