with

settings as (
    select * from {{ ref('int_reservation_settings') }}
    where valid_from <= {{ slotbook.clock() }} and valid_to > {{ slotbook.clock() }} and not is_deleted
)

select
    known.region,
    known.admin_project_id,
    known.reservation_name,
    known.reservation_id,
    known.edition,
    settings.baseline,
    -- Where records show autoscaling but not its maximum, that is at least the most seen, in steps of 50.
    coalesce(settings.max_slots, settings.baseline + 50 * div(settings.most_autoscaled_slots + 49, 50)) as max_slots,
    coalesce(settings.may_borrow, true) and known.edition != 'standard' as may_borrow,
    settings.scaling_mode,
    settings.target_job_concurrency,
    -- The timeline names no locations, but it marks the copy in the second region.
    case
        when settings.secondary_location is not null then settings.secondary_location
        when settings.is_standby then known.region
        when known.edition = 'enterprise_plus' or count(*) over same_name = 2
            then max(case when settings.is_standby then known.region end) over same_name
    end as secondary_location,
    coalesce(settings.is_standby, false) as is_standby,
    settings.reservation_group,
    coalesce(settings.labels, {{ slotbook.missing_value([{'key': 'string', 'value': 'string'}]) }}) as labels,
    coalesce(settings.source, 'jobs') as source,
    settings.settings_time
from {{ ref('int_known_reservations') }} as known
left join settings on known.region = settings.region and known.reservation_key = settings.reservation_key
where known.gone_reason is null
window same_name as (partition by known.reservation_key)
