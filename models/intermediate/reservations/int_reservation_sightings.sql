{{ config(materialized='ephemeral') }}

with

timeline_hours as (
    select
        region,
        project_id,
        reservation_name,
        reservation_id,
        batch,
        file,
        edition,
        baseline_slots,
        autoscale_max_slots,
        autoscale is not null as has_autoscale,
        max_slots,
        scaling_mode,
        ignore_idle_slots,
        is_creation_region,
        date_trunc('hour', period_start) as hour_start,
        min(period_start) as first_time,
        max(period_start) as last_time,
        max(autoscaled_slots) as autoscaled_slots,
        max_by(labels, period_start) as labels,
        max_by(reservation_group_path, period_start) as reservation_group_path
    from {{ ref('int_reservation_minute_records') }}
    where problem is null
    group by all
),

records as (
    select
        region,
        project_id,
        reservation_name,
        reservation_id,
        case when is_snapshot then 'snapshot' else 'changes' end as source,
        batch,
        0 as file,
        coalesce(is_from_api, false) as is_from_api,
        action,
        change_timestamp as first_time,
        change_timestamp as last_time,
        valid_from as covered_from,
        valid_to as replaced_time,
        case when action = 'CREATE' then change_timestamp else creation_time end as creation_time,
        edition,
        slot_capacity as baseline_slots,
        autoscale.max_slots as autoscale_max_slots,
        autoscale is not null as has_autoscale,
        autoscale.current_slots as autoscaled_slots,
        max_slots,
        scaling_mode,
        ignore_idle_slots,
        target_job_concurrency,
        lower(secondary_location) as secondary_location,
        coalesce(
            lower(nullif(original_primary_location, '')) != region, lower(nullif(secondary_location, '')) = region
        ) as is_standby,
        labels,
        reservation_group_path
    from {{ ref('int_reservation_changes') }}
    union all
    select
        region,
        project_id,
        reservation_name,
        coalesce(reservation_id, {{ slotbook.reservation_id_of('project_id', 'region', 'reservation_name') }})
            as reservation_id,
        'timeline' as source,
        batch,
        file,
        false as is_from_api,
        null as action,
        first_time,
        last_time,
        first_time as covered_from,
        null as replaced_time,
        null as creation_time,
        edition,
        baseline_slots,
        autoscale_max_slots,
        has_autoscale,
        autoscaled_slots,
        max_slots,
        scaling_mode,
        ignore_idle_slots,
        null as target_job_concurrency,
        null as secondary_location,
        not is_creation_region as is_standby,
        labels,
        reservation_group_path
    from timeline_hours
)

-- NULL is "this record does not tell", and zero or '' is "not set". An empty field is not set where the record is the
-- API's, which leaves such fields out, or where another row of the same export has it.
select
    region,
    {{ slotbook.reservation_key_of('reservation_id') }} as reservation_key,
    project_id as admin_project_id,
    reservation_name,
    reservation_id,
    source,
    action,
    first_time,
    last_time,
    covered_from,
    replaced_time,
    creation_time,
    nullif({{ slotbook.edition_sku('edition') }}, 'unknown_edition') as edition,
    baseline_slots as baseline,
    case
        when autoscale_max_slots is not null then autoscale_max_slots
        when is_from_api or (not has_autoscale and count(autoscale_max_slots) over export > 0) then 0
    end as autoscale_max_slots,
    autoscaled_slots,
    case
        when upper(scaling_mode) like '%UNSPECIFIED' then ''
        when scaling_mode is not null then upper(scaling_mode)
        -- BigQuery refuses a scaling mode beside an autoscaling maximum.
        when is_from_api or autoscale_max_slots > 0 or count(scaling_mode) over export > 0 then ''
    end as scaling_mode,
    nullif(max_slots, 0) as mode_max_slots,
    {{ slotbook.may_borrow('records') }} as may_borrow,
    target_job_concurrency,
    coalesce(secondary_location, case when is_from_api or count(secondary_location) over export > 0 then '' end)
        as secondary_location,
    is_standby,
    coalesce(
        try_element_at(reservation_group_path, -1),
        case when is_from_api or max(array_size(reservation_group_path)) over export > 0 then '' end
    ) as reservation_group,
    case when is_from_api or max(array_size(labels)) over export > 0 then labels end as labels
from records
window export as (partition by region, reservation_id, source, is_from_api, batch, file)
