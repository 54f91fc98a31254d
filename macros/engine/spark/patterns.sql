{% macro spark__matches(text, pattern) -%}
    regexp_like({{ text }}, {{ pattern }})
{%- endmacro %}


{% macro spark__join_texts(texts, separator) -%}
    array_join({{ texts }}, {{ separator }})
{%- endmacro %}
