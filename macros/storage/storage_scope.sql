{% macro placed_storage(rows, time) -%}
    select
        stored.{{ slotbook.all_columns_except(['project_number', 'folder_numbers']) }},
        stored.project_id as table_catalog,
        {{ slotbook.placement_columns('stored') }}
    from {{ rows }} as stored
    {{ slotbook.placement_joins('stored', time) }}
{%- endmacro %}


{% macro in_storage_scope(rows, scope) -%}
    {#- With no project chosen and several scopes that could be meant, all of them show, as for jobs. -#}
    (
        select stored.*
        from {{ rows }} as stored
        cross join {{ ref('current_storage_scope') }} as scope
        where scope.has_many_{{ scope }}s or
            {%- if scope == 'project' %}
            stored.project_id = scope.project_id
            {%- elif scope == 'folder' %}
            array_contains(stored.folder_numbers, scope.folder_number)
            and coalesce(stored.organization_key = scope.organization_key, true)
            {%- else %}
            stored.organization_key = scope.organization_key
            {%- endif %}
    )
{%- endmacro %}


{% macro usage_retention_days() -%}
    {#- A retention longer than that of BigQuery's job views lifts this limit too. -#}
    case
        when {{ slotbook.retention_days() }} > {{ slotbook.bigquery_retention_days() }}
            then {{ slotbook.retention_days() }}
        else least({{ slotbook.retention_days() }}, 90)
    end
{%- endmacro %}


{% macro is_usage_retained(usage_date) -%}
    {{ usage_date }} >= {{ slotbook.billing_date(slotbook.clock()) }} - cast({{ slotbook.usage_retention_days() }} as int)
{%- endmacro %}


{% macro midday(usage_date) -%}
    {#- Noon in US Pacific winter time. An hour's drift in summer places no project differently. -#}
    (cast({{ usage_date }} as timestamp) + interval '20' hour)
{%- endmacro %}
