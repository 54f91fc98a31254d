{% macro snapshot_keys(view_name, names) -%}
    {%- set place = "'%s', region, project_id" % view_name -%}
    {{ slotbook.text_key("concat_ws('/', %s, cast(unix_millis(snapshot_time) as string))" % place) }} as snapshot_key,
    {{ slotbook.text_key("concat_ws('/', %s, %s)" % (place, names | join(', '))) }} as item_key
{%- endmacro %}


{% macro counted_records(records) -%}
    (
        select records.*
        from {{ records }} as records
        anti join {{ ref('int_snapshot_repeats') }} as repeats
            on records.batch = repeats.batch and records.file = repeats.file and records.position = repeats.position
        where records.problem is null
    )
{%- endmacro %}


{% macro snapshot_at_the_clock(records) -%}
    (
        select counted.*
        from {{ slotbook.counted_records(records) }} as counted
        inner join {{ ref('int_storage_snapshots') }} as snapshots on counted.snapshot_key = snapshots.snapshot_key
        where snapshots.valid_from <= {{ slotbook.clock() }} and snapshots.valid_to > {{ slotbook.clock() }}
    )
{%- endmacro %}
