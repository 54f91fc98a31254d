{% macro spark__session_value(name, type) -%}
    {#- A stored view cannot read a session variable, so only the dbt var applies. -#}
    cast(null as {{ type }})
{%- endmacro %}


{% macro spark__text_literal(text) -%}
    '{{ text | string | replace('\\', '\\\\') | replace("'", "\\'") }}'
{%- endmacro %}
