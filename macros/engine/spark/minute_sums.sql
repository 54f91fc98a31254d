{% macro spark__sums_minutes() -%}
    false
{%- endmacro %}


{% macro spark__note_timeline_edits() -%}
{%- endmacro %}
