{%- set fields = {
    'name': 'string', 'edition': 'string', 'state': 'string', 'creation_time': 'timestamp', 'update_time': 'timestamp',
    'slot_capacity': 'bigint', 'concurrency': 'bigint', 'ignore_idle_slots': 'boolean', 'autoscale': 'json',
    'max_slots': 'bigint', 'scaling_mode': 'string', 'labels': 'json', 'reservation_group_path': ['string'],
    'primary_location': 'string', 'secondary_location': 'string', 'original_primary_location': 'string',
    'assignee': 'string', 'job_type': 'string', 'principal': 'string', 'reservation_group': 'string',
    'slot_count': 'bigint', 'plan': 'string', 'renewal_plan': 'string', 'is_flat_rate': 'boolean',
    'commitment_start_time': 'timestamp', 'commitment_end_time': 'timestamp',
    'failure_status': {'code': 'bigint', 'message': 'string'},
} -%}
{%- set camel_cells = {} -%}
{%- for name in fields %}{% do camel_cells.update({slotbook.json_key(name, true): 'string'}) %}{% endfor -%}
{%- set autoscale_cells = dict.fromkeys(['currentSlots', 'maxSlots'], 'string') -%}
{%- set name_pattern = '^projects/([^/]+)/locations/([^/]+)/'
    ~ '(reservations|capacityCommitments)/([^/]+)(/assignments/([^/]+))?$' -%}
{%- set plans = {
    2: 'MONTHLY', 3: 'FLEX', 4: 'ANNUAL', 5: 'TRIAL', 6: 'NONE', 7: 'FLEX_FLAT_RATE', 8: 'MONTHLY_FLAT_RATE',
    9: 'ANNUAL_FLAT_RATE', 10: 'THREE_YEAR',
} -%}

-- The API spells its keys in camelCase, and the Python client's to_dict() in snake_case.
with records as (
    select
        *,
        {{ slotbook.parse_json('record', camel_cells) }} as camel,
        {{ slotbook.parse_json('record', dict.fromkeys(fields, 'string')) }} as snake
    from {{ slotbook.archived('reservation_resources') }} as archived
),

texts as (
    select
        batch,
        file,
        position,
        {%- for name in fields %}
            nullif(coalesce(camel.{{ slotbook.json_key(name, true) }}, snake.{{ name }}), '') as {{ name }}_text,
        {%- endfor %}
        {%- for name in ['current_slots', 'max_slots'] %}
            coalesce(
                ({{ slotbook.parse_json('camel.autoscale', autoscale_cells) }}).{{ slotbook.json_key(name, true) }},
                ({{ slotbook.parse_json('camel.autoscale', {name: 'string'}) }}).{{ name }}
            ) as autoscale_{{ name }}_text,
        {%- endfor %}
        coalesce(valid_from, loaded_at) as observed_time,
        valid_from is null as has_no_date
    from records
),

{%- do fields.update({'autoscale_current_slots': 'bigint', 'autoscale_max_slots': 'bigint'}) %}

typed as (
    select
        *,
        {%- for name, type in fields.items() %}
            {{ slotbook.parsed(name ~ '_text', type) }} as {{ name }},
        {%- endfor %}
        nullif(regexp_extract(name_text, '{{ name_pattern }}', 1), '') as project_id,
        lower(regexp_extract(name_text, '{{ name_pattern }}', 2)) as region,
        regexp_extract(name_text, '{{ name_pattern }}', 3) as collection,
        regexp_extract(name_text, '{{ name_pattern }}', 4) as resource_id,
        nullif(regexp_extract(name_text, '{{ name_pattern }}', 6), '') as assignment_id
    from texts
)

-- The API leaves out zero and false.
select
    batch,
    file,
    position,
    observed_time,
    case
        when assignment_id is not null then 'assignments'
        when collection = 'reservations' then 'reservations'
        else 'commitments'
    end as resource_type,
    region,
    project_id,
    cast(null as bigint) as project_number,
    true as is_snapshot,
    update_time is null and has_no_date as is_dated_by_load,
    coalesce(update_time, observed_time) as change_timestamp,
    coalesce(creation_time, commitment_start_time) as creation_time,
    cast(null as string) as action,
    cast(null as string) as user_email,
    cast(null as string) as ddl,
    {{ slotbook.enum_name('edition', {1: 'STANDARD', 2: 'ENTERPRISE', 3: 'ENTERPRISE_PLUS'}) }} as edition,
    {{ slotbook.enum_name('state', {1: 'PENDING', 2: 'ACTIVE', 3: 'FAILED'}) }} as state,

    resource_id as reservation_name,
    coalesce(ignore_idle_slots, false) as ignore_idle_slots,
    coalesce(slot_capacity, 0) as slot_capacity,
    coalesce(concurrency, 0) as target_job_concurrency,
    case
        when autoscale is not null then {{ slotbook.struct_of({
            'current_slots': 'coalesce(autoscale_current_slots, 0)', 'max_slots': 'coalesce(autoscale_max_slots, 0)',
        }) }}
    end as autoscale,
    primary_location,
    secondary_location,
    original_primary_location,
    coalesce(
        array_sort(map_entries({{ slotbook.parse_json('labels', 'map') }})),
        {{ slotbook.missing_value([{'key': 'string', 'value': 'string'}]) }}
    ) as labels,
    case
        when coalesce(array_size(reservation_group_path), 0) = 0 and reservation_group is not null
            then {{ slotbook.array_of(["regexp_extract(reservation_group, '[^/]*$', 0)"]) }}
        else {{ slotbook.conformed('reservation_group_path', ['string']) }}
    end as reservation_group_path,
    max_slots,
    {{ slotbook.enum_name('scaling_mode', {1: 'AUTOSCALE_ONLY', 2: 'IDLE_SLOTS_ONLY', 3: 'ALL_SLOTS'}) }}
        as scaling_mode,

    assignment_id,
    {{ slotbook.enum_name('job_type', {
        1: 'PIPELINE', 2: 'QUERY', 3: 'ML_EXTERNAL', 4: 'BACKGROUND', 6: 'CONTINUOUS',
        7: 'BACKGROUND_CHANGE_DATA_CAPTURE', 8: 'BACKGROUND_COLUMN_METADATA_INDEX',
        9: 'BACKGROUND_SEARCH_INDEX_REFRESH', 10: 'AUTOMATIC_MATERIALIZED_VIEW_REFRESH',
    }) }} as job_type,
    split_part(assignee, '/', 2) as assignee_id,
    {{ slotbook.parse_integer("split_part(assignee, '/', 2)") }} as assignee_number,
    nullif(regexp_extract(assignee, '^(project|folder|organization)s/', 1), '') as assignee_type,
    principal,

    resource_id as capacity_commitment_id,
    {{ slotbook.enum_name('plan', plans) }} as commitment_plan,
    {{ slotbook.enum_name('renewal_plan', plans) }} as renewal_plan,
    coalesce(slot_count, 0) as slot_count,
    commitment_start_time,
    commitment_end_time,
    failure_status,
    coalesce(is_flat_rate, false) as is_flat_rate,

    case
        when project_id is null
            then
                'name is not like projects/P/locations/L/reservations/R, nor an assignment or commitment: '
                || left(coalesce(name, 'null'), 60)
        {%- for name, type in fields.items() if type not in ['string', 'json'] %}
            {{ slotbook.wrong_type(slotbook.json_key(name, true), name ~ '_text', name, type) }}
            {{ slotbook.impossible_slots(slotbook.json_key(name, true), name) if type == 'bigint' }}
        {%- endfor %}
    end as problem
from typed
