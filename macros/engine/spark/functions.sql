{% macro spark__create_functions() -%}
{%- endmacro %}
