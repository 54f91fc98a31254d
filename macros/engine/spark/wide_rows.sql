{% macro spark__few_at_a_time(relation, byte_count) -%}
    {{ relation }}
{%- endmacro %}
