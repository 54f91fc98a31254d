{% macro storage_columns(kind) %}
    {#- Each view's columns, less those that name its project, dataset and table. -#}
    {% set project = {'project_number': 'bigint', 'folder_numbers': ['bigint']} %}
    {{ return({
        'table_storage_exports': dict(
            project,
            creation_time='timestamp', total_rows='bigint', total_partitions='bigint', total_logical_bytes='bigint',
            active_logical_bytes='bigint', long_term_logical_bytes='bigint', current_physical_bytes='bigint',
            total_physical_bytes='bigint', active_physical_bytes='bigint', long_term_physical_bytes='bigint',
            time_travel_physical_bytes='bigint', storage_last_modified_time='timestamp', deleted='boolean',
            table_type='string', managed_table_type='string', fail_safe_physical_bytes='bigint',
            last_metadata_index_refresh_time='timestamp', table_deletion_reason='string',
            table_deletion_time='timestamp',
        ),
        'storage_usage_exports': dict(
            project,
            usage_date='string', billable_total_logical_usage='bigint', billable_active_logical_usage='bigint',
            billable_long_term_logical_usage='bigint', billable_total_physical_usage='bigint',
            billable_active_physical_usage='bigint', billable_long_term_physical_usage='bigint',
        ),
        'schemata_exports': {
            'schema_owner': 'string', 'creation_time': 'timestamp', 'last_modified_time': 'timestamp',
            'location': 'string', 'ddl': 'string', 'default_collation_name': 'string', 'sync_status': 'string',
        },
        'schemata_option_exports': {'option_type': 'string', 'option_value': 'string'},
    }[kind]) }}
{% endmacro %}


{% macro typed_storage_export(kind, names) -%}
    {%- set columns = slotbook.storage_columns(kind) -%}
    {%- set places = ['region', 'location', 'project_id', 'table_catalog', 'catalog_name'] -%}
    {%- set cells = dict.fromkeys(names + columns | list + places, 'string') -%}
    select
        batch,
        file,
        position,
        coalesce(valid_from, loaded_at) as snapshot_time,
        its_region as region,
        its_project as project_id,
        {%- for name in names %}
        cells.{{ name }} as {{ name }},
        {%- endfor %}
        {%- for name, type in columns.items() %}
        {{ slotbook.conformed('typed_' ~ name, type) if type is not string else 'typed_' ~ name }} as {{ name }},
        {%- endfor %}
        {% for name in columns -%}
        cast(typed_{{ name }} is not null as int){{ ' + ' if not loop.last }}
        {%- endfor %} as known_count,
        {{ slotbook.text_key('record') }} as fingerprint,
        case
            {#- People choose these names, so even NA or null may be real. #}
            {%- for name in names %}
            when coalesce(cells.{{ name }}, '') = '' then 'it has no {{ name }}'
            {%- endfor %}
            when its_region is null then 'it does not say which region it is from. Load the file with --region'
            when its_project is null then 'it does not name its project. Load the file with --project'
            {%- for name, type in columns.items() if type != 'string' %}
            {{ slotbook.wrong_type(name, 'cells.' ~ name, 'typed_' ~ name, type) }}
            {%- endfor %}
            {%- for name in columns if name.endswith(('_bytes', '_usage')) %}
            when typed_{{ name }} not between 0 and 1e17
                then '{{ name }} is not between 0 and 10^17: ' || left(cells.{{ name }}, 60)
            {%- endfor %}
        end as problem
    from (
        select
            *,
            {%- for name, type in columns.items() %}
            {{ slotbook.parsed('cells.' ~ name, type) }} as typed_{{ name }},
            {%- endfor %}
            coalesce(
                {%- for name in places[:2] %}
                nullif(replace(lower(trim({{ slotbook.parsed('cells.' ~ name, 'string') }})), 'region-', ''), ''),
                {%- endfor %}
                default_region
            ) as its_region,
            coalesce(
                {%- for name in places[2:] %}
                {{ slotbook.parsed('cells.' ~ name, 'string') }},
                {%- endfor %}
                default_project
            ) as its_project
        from (
            select *, {{ slotbook.parse_json('record', cells) }} as cells from {{ slotbook.archived(kind) }} as archived
        ) as split
    ) as typed
{%- endmacro %}
