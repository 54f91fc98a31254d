{% macro unused_days() -%}
    {{ return(90) }}
{%- endmacro %}


{% macro least_monthly_dollars() -%}
    {{ return(0.01) }}
{%- endmacro %}
