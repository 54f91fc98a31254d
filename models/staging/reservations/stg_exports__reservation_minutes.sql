{%- set slot_counts
    = 'detail.autoscale_current_slots, detail.slots_assigned, detail.borrowed_slots, detail.lent_slots' %}

with typed as (
    {{ slotbook.typed_reservation_export('reservation_timeline_exports', 'timeline') }}
),

identified as (
    select
        *,
        coalesce(
            region,
            -- In a failover reservation's second region, the id may still name the first.
            case when not is_creation_region then default_region end,
            lower({{ slotbook.reservation_id_part('reservation_id', 'location') }}),
            default_region
        ) as known_region,
        coalesce(
            project_id, {{ slotbook.reservation_id_part('reservation_id', 'project_id') }}, default_project
        ) as known_project_id,
        coalesce(
            reservation_name, {{ slotbook.reservation_id_part('reservation_id', 'reservation_name') }}, reservation_id
        ) as known_name
    from typed
)

select
    batch,
    file,
    position,
    known_region as region,
    known_project_id as project_id,
    known_name as reservation_name,
    {%- for name in slotbook.reservation_columns('timeline') if name not in ['project_id', 'reservation_name'] %}
        {{ name }},
    {%- endfor %}
    case
        when problem is not null then problem
        when period_start is null then 'it has no period_start'
        when period_start > date_trunc('minute', period_start)
            then 'period_start is not a whole minute: ' || cast(period_start as string)
        when known_name is null then 'it has neither a reservation_id nor a reservation_name'
        when array_size(
                filter(
                    per_second_details,
                    {{ slotbook.each('detail') }}
                    detail.start_time is null
                    or date_trunc('minute', detail.start_time) != period_start
                    or least({{ slot_counts }}) < 0
                    or greatest({{ slot_counts }}) > 10000000
                )
            ) > 0 then 'per_second_details has a second outside its minute, or an impossible number of slots'
        {{ slotbook.missing_scope('known_region', 'known_project_id') }}
    end as problem
from identified
