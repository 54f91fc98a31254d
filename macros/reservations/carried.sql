{% macro carried(value) -%}
    {%- set when_known = 'case when ' ~ value ~ ' is not null then place end' -%}
    coalesce(max_by({{ value }}, {{ when_known }}) over so_far, min_by({{ value }}, {{ when_known }}) over whole_life)
{%- endmacro %}
