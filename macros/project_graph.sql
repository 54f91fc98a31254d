{% macro stored_models() %}
    {% set models = graph.nodes.values() | selectattr('resource_type', 'eq', 'model') if execute else [] %}
    {{ return(models | rejectattr('config.materialized', 'eq', 'ephemeral') | sort(attribute='unique_id')) }}
{% endmacro %}


{% macro rows_of_text(columns, rows) -%}
    {%- if not rows -%}
        {{ return(slotbook.no_rows({}.fromkeys(columns, 'string')) ~ ' as listed') }}
    {%- endif -%}
    (
        values
        {%- for row in rows %}
        ({% for text in row %}{{ slotbook.text_literal(text) }}{{ ', ' if not loop.last }}{% endfor %}){{ ',' if not loop.last }}
        {%- endfor %}
    ) as listed ({{ columns | join(', ') }})
{%- endmacro %}


{% macro timeline_digest() %}
    {% set feeding, between = [], ['model.slotbook.int_reconstructed_minutes'] %}
    {% for node in slotbook.stored_models() if modules.re.match('(region_.+__)?jobs_timeline', node.name) %}
        {% do feeding.append(node.unique_id) %}
    {% endfor %}
    {#- Both lists grow while they are read. -#}
    {% for id in feeding %}
        {% for parent in graph.nodes[id].depends_on.nodes if parent.startswith('model.') and parent not in feeding %}
            {% do feeding.append(parent) %}
        {% endfor %}
    {% endfor %}
    {% for id in between %}
        {% for child in feeding if id in graph.nodes[child].depends_on.nodes and child not in between %}
            {% do between.append(child) %}
        {% endfor %}
    {% endfor %}
    {% set texts = [] %}
    {% for id in between[1:] | sort %}
        {% do texts.append(graph.nodes[id].raw_code) %}
    {% endfor %}
    {{ return(local_md5(texts | join)) }}
{% endmacro %}
