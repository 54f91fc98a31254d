{% macro session_value(name, type) -%}
    {{ return(adapter.dispatch('session_value', 'slotbook')(name, type)) }}
{%- endmacro %}

{% macro default__session_value(name, type) -%}
    cast(getvariable('{{ name }}') as {{ type }})
{%- endmacro %}


{% macro text_literal(text) -%}
    {{ return(adapter.dispatch('text_literal', 'slotbook')(text)) }}
{%- endmacro %}

{% macro default__text_literal(text) -%}
    '{{ text | string | replace("'", "''") }}'
{%- endmacro %}
