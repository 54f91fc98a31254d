{% macro spark__replace_matches(text, pattern, replacement) -%}
    {#- Java takes a stack frame for each repeat of a group, unless the repeat is possessive. -#}
    regexp_replace({{ text }}, {{ slotbook.text_literal(pattern | replace(')*', ')*+')) }}, '{{ replacement }}')
{%- endmacro %}
