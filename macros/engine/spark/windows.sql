{% macro spark__first_known(value, window) -%}
    first_value({{ value }}) ignore nulls over {{ window }}
{%- endmacro %}
