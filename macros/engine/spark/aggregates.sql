{% macro spark__concat_in_order(text, order, separator) -%}
    string_agg({{ text }}, '{{ separator }}') within group (order by {{ order }})
{%- endmacro %}
