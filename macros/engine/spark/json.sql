{% macro spark__parse_json(text, type) -%}
    {#- from_json takes no quoted number, so every leaf is read as text and cast afterwards. Integers pass through
        DECIMAL, which takes `2.0`. On its own, from_json also turns bad JSON into a struct of NULLs. -#}
    {%- set as_text = slotbook.with_leaves(type, {'bigint': 'string', 'double': 'string', 'boolean': 'string'}) -%}
    {%- set as_decimal = slotbook.with_leaves(type, {'bigint': 'decimal(38, 0)'}) -%}
    {%- set cast_value -%}
        from_json({{ text }}, '{{ slotbook.type_name(as_text) }}')
    {%- endset -%}
    {%- if as_text != type -%}
        {%- set cast_value -%}
            try_cast(try_cast({{ cast_value }} as {{ slotbook.type_name(as_decimal) }}) as {{ slotbook.type_name(type) }})
        {%- endset -%}
    {%- endif -%}
    {%- set shape = 'json_object_keys' if type is mapping or type == 'map' else 'json_array_length' -%}
    (case when {{ shape }}({{ text }}) is not null then {{ cast_value }} end)
{%- endmacro %}


{% macro with_leaves(type, replacements) %}
    {% if type is string %}
        {{ return(replacements.get(type, type)) }}
    {% elif type is mapping %}
        {% set fields = {} %}
        {% for name, field in type.items() %}
            {% do fields.update({name: slotbook.with_leaves(field, replacements)}) %}
        {% endfor %}
        {{ return(fields) }}
    {% endif %}
    {{ return([slotbook.with_leaves(type[0], replacements)]) }}
{% endmacro %}


{% macro spark__parse_valid_json(text, type) -%}
    {{ slotbook.parse_json(text, type) }}
{%- endmacro %}
