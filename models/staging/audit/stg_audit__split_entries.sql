{%- set texts = slotbook.logged_job_texts() -%}
{%- set lists = slotbook.logged_job_lists() -%}
{%- set headers = [
    'batch', 'file', 'position', 'default_region', 'default_project', 'logged_time', 'resource_labels', 'user_email',
    'principal_subject',
] -%}

-- A number can be cut in two like any text, so nothing is read until every piece is here.
with payloads as (
    select
        *,
        {{ slotbook.logged_events('metadata_json') }} as events
    from {{ ref('stg_audit__pieces') }}
    where is_complete
),

jobs as (
    select
        *,
        coalesce(events.jobChange.job, events.jobInsertion.job) as job
    from payloads
),

-- Several steps read this, so it is held whole, and holds each part of a payload once.
pieces as (
    select
        split_uid,
        piece_index,
        {% for name in headers -%}
            {{ name }},
        {% endfor -%}
        {% for name, text in dict(texts, **lists).items() -%}
            {{ text }} as {{ name }},
        {% endfor -%}
        job.jobStats.reservationUsage as reservation_usage,
        map_entries(job.jobConfig.labels) as labels,
        job is not null as is_about_job
    from jobs
),

joined_texts as (
    select
        split_uid,
        {% for name in texts -%}
            {{ slotbook.concat_in_order(name, 'piece_index') }} as {{ name }},
        {% endfor -%}
        bool_or(is_about_job) as is_about_job
    from pieces
    group by split_uid
),

-- Later pieces pad a list with empty texts, so that its elements keep their places.
{% for name in lists -%}
    {{ name }}_parts as (
        select
            pieces.split_uid,
            {{ slotbook.struct_of({
                'place': 'parts.place', 'name': slotbook.concat_in_order('parts.part', 'pieces.piece_index'),
            }) }} as listed
        from pieces
        cross join
            lateral unnest(
                {{ slotbook.parse_json('pieces.' ~ name, ['string']) }}
            ) with ordinality as parts (part, place)
        group by pieces.split_uid, parts.place
    ),

    joined_{{ name }} as (
        select
            split_uid,
            transform(array_sort(array_agg(listed)), {{ slotbook.each('item') }} item.name) as {{ name }}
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
            {{ slotbook.parse_json('pieces.reservation_usage', [{'name': 'string', 'slotMs': 'string'}]) }}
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
    cross join lateral unnest(pieces.labels) as parts (part)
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
    select
        split_uid,
        {{ headers | join(', ') }}
    from pieces
    qualify row_number() over (partition by split_uid order by batch desc, file desc, position desc) = 1
)

select
    {% for name in headers -%}
        last_pieces.{{ name }},
    {% endfor -%}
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
from joined_texts
inner join last_pieces on joined_texts.split_uid = last_pieces.split_uid
{% for name in lists -%}
    left join joined_{{ name }} on last_pieces.split_uid = joined_{{ name }}.split_uid
{% endfor -%}
left join joined_usage on last_pieces.split_uid = joined_usage.split_uid
left join joined_labels on last_pieces.split_uid = joined_labels.split_uid
where joined_texts.is_about_job
