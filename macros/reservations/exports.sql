{% macro typed_reservation_export(kind, view) -%}
    {%- set columns = slotbook.reservation_columns(view) -%}
    {%- set cells = dict.fromkeys(columns | list + ['region', 'location'], 'string') -%}
    select
        batch,
        file,
        position,
        default_region,
        default_project,
        coalesce(valid_from, loaded_at) as observed_time,
        valid_from is null as has_no_date,
        nullif(regexp_extract(lower(coalesce(cells.region, cells.location)), '^(region-)?(.*)$', 2), '') as region,
        {%- for name, type in columns.items() %}
        {{ slotbook.conformed('typed_' ~ name, type) if type is not string else 'typed_' ~ name }} as {{ name }},
        {%- endfor %}
        case
            {%- for name, type in columns.items() if type != 'string' %}
            {{ slotbook.wrong_type(name, 'cells.' ~ name, 'typed_' ~ name, type) }}
            {%- endfor %}
            {%- for name, type in columns.items() if type == 'bigint' and 'slot' in name %}
            {{ slotbook.impossible_slots(name, 'typed_' ~ name, 60 if name.endswith('seconds') else 1) }}
            {%- endfor %}
            {%- if 'autoscale' in columns %}
            {%- for name in columns.autoscale %}
            {{ slotbook.wrong_type(
                'autoscale.' ~ name, 'autoscale_cells.' ~ name, slotbook.parse_integer('autoscale_cells.' ~ name), 'bigint'
            ) }}
            {{ slotbook.impossible_slots('autoscale.' ~ name, 'typed_autoscale.' ~ name) }}
            {%- endfor %}
            {%- endif %}
            {%- if 'action' in columns %}
            when upper(typed_action) not in ('CREATE', 'UPDATE', 'DELETE')
                then 'action is not CREATE, UPDATE or DELETE: ' || left(typed_action, 60)
            when typed_action is not null and typed_change_timestamp is null then 'it has an action but no change_timestamp'
            {%- endif %}
        end as problem
    from (
        select
            *,
            {%- if 'autoscale' in columns %}
            {{ slotbook.parse_json('cells.autoscale', dict.fromkeys(columns.autoscale, 'string')) }} as autoscale_cells,
            {%- endif %}
            {%- for name, type in columns.items() %}
            {{ slotbook.parsed('cells.' ~ name, type) }} as typed_{{ name }}{{ ',' if not loop.last }}
            {%- endfor %}
        from (select *, {{ slotbook.parse_json('record', cells) }} as cells from {{ slotbook.archived(kind) }} as archived)
    )
{%- endmacro %}


{% macro staged_change_export(kind, view, id_column) -%}
    select
        batch,
        file,
        position,
        observed_time,
        coalesce(region, default_region) as region,
        coalesce(project_id, default_project) as project_id,
        change_timestamp is null as is_snapshot,
        change_timestamp is null and has_no_date as is_dated_by_load,
        coalesce(change_timestamp, observed_time) as change_timestamp,
        cast(null as timestamp) as creation_time,
        upper(action) as action,
        {%- for name in slotbook.reservation_columns(view) if name not in ['project_id', 'change_timestamp', 'action'] %}
        {{ name }},
        {%- endfor %}
        case
            when problem is not null then problem
            when {{ id_column }} is null then 'it has no {{ id_column }}'
            {{ slotbook.missing_scope('coalesce(region, default_region)', 'coalesce(project_id, default_project)') }}
        end as problem
    from ({{ slotbook.typed_reservation_export(kind, view) }})
{%- endmacro %}


{% macro impossible_slots(name, value, seconds=1) -%}
    when {{ value }} not between 0 and {{ 10000000 * seconds }}
        then '{{ name }} is not between 0 and {{ 10000000 * seconds }}: ' || cast({{ value }} as string)
{%- endmacro %}


{% macro missing_scope(region, project_id) -%}
    when {{ region }} is null then 'it does not say which region it is from. Load the file with --region'
    when {{ project_id }} is null then 'it does not name the admin project. Load the file with --project'
{%- endmacro %}
