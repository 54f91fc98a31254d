{% macro parse_json(text, type) -%}
    {{ return(adapter.dispatch('parse_json', 'slotbook')(text, type)) }}
{%- endmacro %}

{% macro default__parse_json(text, type) -%}
    try({{ slotbook.default__parse_valid_json(text, type) }})
{%- endmacro %}


{% macro parse_valid_json(text, type) -%}
    {{ return(adapter.dispatch('parse_valid_json', 'slotbook')(text, type)) }}
{%- endmacro %}

{% macro default__parse_valid_json(text, type) -%}
    from_json({{ text }}, '{{ tojson(slotbook.json_structure(type)) }}')
{%- endmacro %}


{% macro json_structure(type) %}
    {% if type is string %}
        {{ return(slotbook.default__type_name(type)) }}
    {% elif type is mapping %}
        {% set fields = {} %}
        {% for name, field in type.items() %}
            {% do fields.update({name: slotbook.json_structure(field)}) %}
        {% endfor %}
        {{ return(fields) }}
    {% endif %}
    {{ return([slotbook.json_structure(type[0])]) }}
{% endmacro %}
