{% macro spark__pace_compaction() -%}
{%- endmacro %}
