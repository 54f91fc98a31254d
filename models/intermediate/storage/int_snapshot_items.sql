{{ config(materialized='ephemeral') }}

{%- set shared = 'batch, file, position, snapshot_key, item_key, snapshot_time, region, project_id, known_count,
    fingerprint' %}

select
    'TABLE_STORAGE' as view_name,
    {{ shared }},
    project_number,
    folder_numbers,
    storage_last_modified_time as modified_time,
    -- A dropped table stays listed for a while, beside a new table of its name.
    case when is_deleted then coalesce(creation_time, {{ slotbook.beginning_of_time() }}) end as dropped_version,
    -- The hidden datasets of scripts and sessions come and go.
    not is_deleted and left(table_schema, 1) != '_' as is_expected_again
from {{ ref('int_table_storage_records') }}
where problem is null
{%- for view_name, records, modified_time in [
    ('SCHEMATA', 'int_schemata_records', 'last_modified_time'),
    ('SCHEMATA_OPTIONS', 'int_schemata_option_records', 'null'),
] %}
    union all
    select
        '{{ view_name }}' as view_name,
        {{ shared }},
        cast(null as bigint) as project_number,
        {{ slotbook.missing_value(['bigint']) }} as folder_numbers,
        cast({{ modified_time }} as timestamp) as modified_time,
        cast(null as timestamp) as dropped_version,
        false as is_expected_again
    from {{ ref(records) }}
    where problem is null
{%- endfor %}
