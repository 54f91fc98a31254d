{% macro example_kinds() %}
    {{ return([
        'job_exports', 'hierarchy_resources', 'reservation_timeline_exports', 'rest_jobs', 'audit_entries', 'audit_splits',
        'billing_exports', 'cost_tables', 'table_storage_exports', 'storage_usage_exports', 'schemata_exports',
        'schemata_option_exports',
    ]) }}
{% endmacro %}


{% macro example_records(kind) -%}
    (
        select
            cast(1 as bigint) as batch,
            cast({{ slotbook.example_kinds().index(kind) + 1 }} as bigint) as file,
            position,
            -- A seed of nested records holds each one whole, in a column named record.
            coalesce(({{ slotbook.parse_json('record', {'record': 'string'}) }}).record, record) as record
        from {{ slotbook.rows_as_records(ref('example_' ~ kind)) }}
    )
{%- endmacro %}


{% macro example_pins() %}
    {{ return({'pinned_clock': '2025-11-06 12:00:00', 'pinned_project': 'my_project'}) }}
{% endmacro %}


{% macro example_files(columns) -%}
    (
    {%- for kind in slotbook.example_kinds() -%}
        {%- set known = dict(
            slotbook.example_pins(),
            batch=1, file=loop.index, path='example_' ~ kind ~ '.csv', format='csv', leaves_nulls_out='true',
            default_region='us', loaded_at=slotbook.example_pins().pinned_clock, skipped_count=0,
        ) %}
        select
            {%- for name, type in columns.items() %}
            {%- if name == 'columns' and kind == 'billing_exports' %}
            {{ slotbook.array_of(["'resource'"]) }} as columns
            {%- else %}
            {{ "cast('%s' as %s)" % (known[name], type) if name in known else slotbook.missing_value(type) }} as {{ name }}
            {%- endif %}
            {{- ',' if not loop.last }}
            {%- endfor %}
        {{ 'union all' if not loop.last }}
    {%- endfor -%}
    )
{%- endmacro %}
