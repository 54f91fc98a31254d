{%- set texts = slotbook.logged_job_texts() -%}
{%- set lists = slotbook.logged_job_lists() -%}

-- A number can be cut in two like any text, so nothing is read until every piece is here.
with payloads as (
    select
        *,
        {{ slotbook.logged_events('metadata_json') }} as events
    from {{ ref('stg_audit__pieces') }}
    where is_complete
),

pieces as (
    select
        *,
        coalesce(events.jobChange.job, events.jobInsertion.job) as job
    from payloads
),

joined_texts as (
    select
        split_uid,
        {% for name, text in texts.items() -%}
            {{ slotbook.concat_in_order(text, 'piece_index') }} as {{ name }},
        {% endfor -%}
        bool_or(job is not null) as is_about_job
    from pieces
    group by split_uid
),

-- Later pieces pad a list with empty texts, so that its elements keep their places.
{% for name, list in lists.items() -%}
    {{ name }}_parts as (
        select
            pieces.split_uid,
            {{ slotbook.struct_of({
                'place': 'parts.place', 'name': slotbook.concat_in_order('parts.part', 'pieces.piece_index'),
            }) }} as listed
        from pieces
        cross join
            lateral unnest(
                {{ slotbook.parse_json('pieces.' ~ list, ['string']) }}
            ) with ordinality as parts (part, place)
        group by pieces.split_uid, parts.place
    ),

    joined_{{ name }} as (
        select
            split_uid,
            {{ slotbook.transform_array('array_sort(array_agg(listed))', 'item', 'item.name') }} as {{ name }}
        from {{ name }}_parts
        group by split_uid
    ),
{% endfor %}

usage_parts as (
    select
        pieces.split_uid,
        {{ slotbook.struct_of({
            'name': slotbook.concat_in_order('parts.part.name', 'pieces.piece_index'),
            'slotMs': slotbook.concat_in_order('parts.part.slotMs', 'pieces.piece_index'),
        }) }} as used
    from pieces
    cross join
        lateral unnest(
            {{ slotbook.parse_json('pieces.job.jobStats.reservationUsage', [{'name': 'string', 'slotMs': 'string'}]) }}
        ) with ordinality as parts (part, place)
    group by pieces.split_uid, parts.place
),

joined_usage as (
    select
        split_uid,
        array_agg(used) as reservation_usage
    from usage_parts
    group by split_uid
),

label_parts as (
    select
        pieces.split_uid,
        {{ slotbook.struct_of({
            'key': 'parts.part.key', 'value': slotbook.concat_in_order('parts.part.value', 'pieces.piece_index'),
        }) }} as label
    from pieces
    cross join lateral unnest(map_entries(pieces.job.jobConfig.labels)) as parts (part)
    group by pieces.split_uid, parts.part.key
),

joined_labels as (
    select
        split_uid,
        array_agg(label) as labels
    from label_parts
    group by split_uid
),

-- The entry arrives with its last piece, and so is new to the incremental models in that batch.
last_pieces as (
    select * from pieces
    qualify row_number() over (partition by split_uid order by batch desc, file desc, position desc) = 1
)

select
    last_pieces.batch,
    last_pieces.file,
    last_pieces.position,
    last_pieces.default_region,
    last_pieces.default_project,
    last_pieces.logged_time,
    last_pieces.resource_labels,
    last_pieces.user_email,
    last_pieces.principal_subject,
    cast(null as string) as job_location,
    {% for name in texts -%}
        joined_texts.{{ name }},
    {% endfor -%}
    {% for name in lists -%}
        joined_{{ name }}.{{ name }},
    {% endfor -%}
    joined_usage.reservation_usage,
    joined_labels.labels,
    false as is_legacy,
    cast(null as string) as problem
from last_pieces
inner join joined_texts on last_pieces.split_uid = joined_texts.split_uid
{% for name in lists -%}
    left join joined_{{ name }} on last_pieces.split_uid = joined_{{ name }}.split_uid
{% endfor -%}
left join joined_usage on last_pieces.split_uid = joined_usage.split_uid
left join joined_labels on last_pieces.split_uid = joined_labels.split_uid
where joined_texts.is_about_job
