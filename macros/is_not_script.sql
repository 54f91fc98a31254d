{% macro is_not_script(statement_type='statement_type') -%}
    ({{ statement_type }} is null or {{ statement_type }} != 'SCRIPT')
{%- endmacro %}
