with held as (
    select
        view_name,
        region,
        project_id,
        {{ slotbook.billing_date('min(seen_at)') }} as first_day,
        {{ slotbook.billing_date('max(seen_at)') }} as last_day,
        bool_or(
            view_name != 'TABLE_STORAGE_USAGE_TIMELINE'
            or {{ slotbook.is_usage_retained('cast(seen_at as date)') }}
            and cast(seen_at as date) <= {{ slotbook.billing_date(slotbook.clock()) }}
        ) as has_rows_at_the_clock
    from {{ ref('int_storage_sightings') }}
    group by view_name, region, project_id
),

in_force as (
    select
        view_name,
        region,
        project_id,
        max(snapshot_time) as snapshot_time,
        sum(vanished_count) as vanished_count
    from {{ ref('int_storage_snapshots') }}
    where valid_from <= {{ slotbook.clock() }} and valid_to > {{ slotbook.clock() }}
    group by view_name, region, project_id
)

select
    held.*,
    in_force.snapshot_time,
    cast(coalesce(in_force.vanished_count, 0) as bigint) as vanished_count
from held
left join in_force using (view_name, region, project_id)
