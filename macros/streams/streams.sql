{% macro declared_workload_rules() %}
    {#- The var may be a list, or the same list as JSON, which is what the session variable holds. #}
    {% set declared = var('slotbook_workloads', none) or [] %}
    {% set entries = fromjson(declared, [declared]) if declared is string else declared %}
    {% set rules = [] %}
    {% for entry in (entries if entries is sequence and entries is not mapping else [entries]) %}
        {% if entry is not mapping or not entry.get('workload') or not entry.get('pattern')
            or not modules.re.fullmatch('user|project|folder|reservation|label:.+', entry.get('field') | string) %}
            {% do exceptions.raise_compiler_error(
                'slotbook_workloads, entry ' ~ loop.index ~ ': write it like {workload: etl, field: project, pattern: '
                ~ '"warehouse-*"}. The field is user, project, folder, reservation or label:KEY.'
            ) %}
        {% endif %}
        {% do rules.append({
            'workload': entry.workload | lower, 'field': entry.field, 'pattern': entry.pattern | string,
        }) %}
    {% endfor %}
    {{ return(rules) }}
{% endmacro %}


{% macro workload_rules() -%}
    {%- set declared = slotbook.declared_workload_rules() -%}
    {%- set setting -%}
        coalesce(
            {{ slotbook.session_value('slotbook_workloads', 'string') }},
            {{ slotbook.text_literal(tojson(declared)) if declared else 'null' }}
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


{% macro stream_name() -%}
    {#- concat_ws passes over NULLs. Only the last part is free text, so the parts cannot run into each other. -#}
    concat_ws('/', region, project_id, assignment_type, coalesce(reservation_id, ''), workload, workload_field, principal)
{%- endmacro %}


{% macro stream_key(name=none) -%}
    {{ slotbook.text_key(name or slotbook.stream_name()) }}
{%- endmacro %}
