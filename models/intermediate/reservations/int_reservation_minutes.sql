{{ config(materialized='view') }}

with records as (
    select * from {{ ref('int_reservation_minute_records') }}
),

-- A minute's sixty seconds are too wide to pass through an aggregate, so they are joined from the fullest record.
minutes as (
    select
        region,
        project_id,
        reservation_name,
        period_start,
        {%- for name, type in slotbook.reservation_columns('timeline').items()
            if type is string and name not in ['project_id', 'reservation_name', 'period_start'] %}
            max({{ name }}) as {{ name }},
        {%- endfor %}
        max(batch) as batch,
        max_by(record_key, (completeness, nested_fingerprint)) as record_key
    from records
    where problem is null
    group by region, project_id, reservation_name, period_start
)

select
    minutes.region,
    minutes.project_id,
    minutes.project_number,
    minutes.reservation_name,
    coalesce(
        minutes.reservation_id,
        {{ slotbook.reservation_id_of('minutes.project_id', 'minutes.region', 'minutes.reservation_name') }}
    ) as reservation_id,
    minutes.period_start,
    minutes.edition,
    minutes.ignore_idle_slots,
    minutes.slot_capacity,
    minutes.slots_assigned,
    minutes.slots_max_assigned,
    minutes.max_slots,
    minutes.scaling_mode,
    minutes.period_autoscale_slot_seconds,
    minutes.is_creation_region,
    records.autoscale,
    records.labels,
    records.reservation_group_path,
    records.per_second_details,
    minutes.batch
from minutes
inner join records on minutes.record_key = records.record_key and minutes.period_start = records.period_start
