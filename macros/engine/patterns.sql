{% macro all_matches(text, pattern) -%}
    {{ return(adapter.dispatch('all_matches', 'slotbook')(text, pattern)) }}
{%- endmacro %}

{% macro default__all_matches(text, pattern) -%}
    regexp_extract_all({{ text }}, {{ slotbook.text_literal(pattern) }}, 0)
{%- endmacro %}


{% macro replace_matches(text, pattern, replacement) -%}
    {{ return(adapter.dispatch('replace_matches', 'slotbook')(text, pattern, replacement)) }}
{%- endmacro %}

{% macro default__replace_matches(text, pattern, replacement) -%}
    regexp_replace({{ text }}, {{ slotbook.text_literal(pattern) }}, {{ slotbook.text_literal(replacement) }}, 'g')
{%- endmacro %}
