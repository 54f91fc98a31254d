{% macro spark__all_matches(text, pattern) -%}
    {#- Java takes a stack frame for each repeat of a group, unless the repeat is possessive. -#}
    regexp_extract_all({{ text }}, {{ slotbook.text_literal(pattern | replace(')*', ')*+')) }}, 0)
{%- endmacro %}


{% macro spark__replace_matches(text, pattern, replacement) -%}
    regexp_replace({{ text }}, {{ slotbook.text_literal(pattern) }}, {{ slotbook.text_literal(replacement) }})
{%- endmacro %}
