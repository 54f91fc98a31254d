{% macro owner_or_nobody(owner) -%}
    case when is_idle then '(idle)' else coalesce({{ owner }}, '(unallocated)') end
{%- endmacro %}


{% macro label_value(labels, key) -%}
    array_max(transform(
        {{ labels }}, {{ slotbook.each('label') }} case when label.key = {{ key }} then nullif(label.value, '') end
    ))
{%- endmacro %}


{% macro label_keys(labels) -%}
    transform({{ labels }}, {{ slotbook.each('label') }} label.key)
{%- endmacro %}


{% macro dbt_model_label(labels) -%}
    coalesce({{ slotbook.label_value(labels, "'node_id'") }}, {{ slotbook.label_value(labels, "'dbt_model'") }})
{%- endmacro %}


{% macro bi_tool_of(job_id, labels, query) -%}
    case
        when left({{ job_id }}, 20) = 'sheets_dataconnector' then 'connected_sheets'
        when array_contains({{ slotbook.label_keys(labels) }}, 'looker-context-instance_slug')
            or array_contains({{ slotbook.label_keys(labels) }}, 'looker-context-history_id')
            or contains({{ query }}, '-- Looker Query Context')
            then 'looker'
        when contains({{ query }}, '-- Metabase') then 'metabase'
        -- Looker Studio sets this label to looker_studio, and any other tool can be made to set it.
        else {{ slotbook.label_value(labels, "'requestor'") }}
    end
{%- endmacro %}


{% macro whole_table_of(reference) -%}
    {#- What follows $ or @ is a partition or a snapshot. Few names have either, and splitting is slow. -#}
    {{ slotbook.struct_of({
        'project_id': reference ~ '.project_id',
        'dataset_id': reference ~ '.dataset_id',
        'table_id': "case when contains(ID, '$') or contains(ID, '@')
            then split_part(split_part(ID, '$', 1), '@', 1) else ID end" | replace('ID', reference ~ '.table_id'),
    }) }}
{%- endmacro %}


{% macro table_name_of(reference) -%}
    {#- Hidden datasets hold query results and temporary tables. -#}
    case when left({{ reference }}.dataset_id, 1) != '_' then
        {{ reference }}.project_id || '.' || {{ reference }}.dataset_id || '.'
        || ({{ slotbook.whole_table_of(reference) }}).table_id
    end
{%- endmacro %}
