{% macro unused_days() -%}
    {{ return(90) }}
{%- endmacro %}
