{% macro replace_matches(text, pattern, replacement) -%}
    {{ return(adapter.dispatch('replace_matches', 'slotbook')(text, pattern, replacement)) }}
{%- endmacro %}

{% macro default__replace_matches(text, pattern, replacement) -%}
    regexp_replace({{ text }}, {{ slotbook.text_literal(pattern) }}, '{{ replacement | replace('$', '\\') }}', 'g')
{%- endmacro %}
