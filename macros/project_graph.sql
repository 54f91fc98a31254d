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
    {% set steps = '(int_job_seconds|int_seconds_at_the_clock|(region_.+__)?jobs_timeline(_by_.+)?)$' %}
    {% set texts = [] %}
    {% for node in slotbook.stored_models() if modules.re.match(steps, node.name) %}
        {% do texts.append(node.raw_code) %}
    {% endfor %}
    {{ return(local_md5(texts | join)) }}
{% endmacro %}
