{% macro label_value(labels, key) -%}
    {{ slotbook.array_max(slotbook.transform_array(
        labels, 'label', "case when label.key = " ~ key ~ " then nullif(label.value, '') end"
    )) }}
{%- endmacro %}


{% macro label_keys(labels) -%}
    {{ slotbook.transform_array(labels, 'label', 'label.key') }}
{%- endmacro %}


{% macro dbt_model_of(labels, query) -%}
    coalesce(
        {{ slotbook.label_value(labels, "'node_id'") }},
        {{ slotbook.label_value(labels, "'dbt_model'") }},
        case when contains({{ query }}, '"node_id"')
            then nullif(regexp_extract({{ query }}, '/[*] *[{][^*]*"node_id": *"([^"]+)"', 1), '')
        end
    )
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


{% macro table_name_of(reference) -%}
    {#- Hidden datasets hold query results and temporary tables. What follows $ or @ is a partition or a snapshot. -#}
    case when left({{ reference }}.dataset_id, 1) != '_' then
        {{ reference }}.project_id || '.' || {{ reference }}.dataset_id || '.'
        || split_part(split_part({{ reference }}.table_id, '$', 1), '@', 1)
    end
{%- endmacro %}
