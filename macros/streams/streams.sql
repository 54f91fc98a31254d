{% macro workload_rules() -%}
    {#- The var may be a list, or the same list as JSON, which is what the session variable holds. -#}
    {%- set declared = var('slotbook_workloads', none) -%}
    {%- set as_json = declared if declared is string else tojson(declared) -%}
    {%- set setting -%}
        coalesce(
            {{ slotbook.session_value('slotbook_workloads', 'string') }},
            {{ slotbook.text_literal(as_json) if declared else 'null' }}
        )
    {%- endset -%}
    {%- set type = [{'workload': 'string', 'field': 'string', 'pattern': 'string'}] -%}
    cast({{ slotbook.parse_json(setting, type) }} as {{ slotbook.type_name(type) }})
{%- endmacro %}


{% macro has_workload_rules(field=none) -%}
    {%- if field -%}
        array_contains(transform({{ slotbook.workload_rules() }}, {{ slotbook.each('entry') }} entry.field), '{{ field }}')
    {%- else -%}
        array_size({{ slotbook.workload_rules() }}) > 0
    {%- endif -%}
{%- endmacro %}


{% macro stream_key() -%}
    {#- concat_ws passes over NULLs. Only the last part is free text, so the parts cannot run into each other. -#}
    {{ slotbook.text_key(
        "concat_ws('/', region, project_id, assignment_type, coalesce(reservation_id, ''), workload, workload_field, principal)"
    ) }}
{%- endmacro %}
