{% macro spark__billing_date(time) -%}
    cast(from_utc_timestamp({{ time }}, 'America/Los_Angeles') as date)
{%- endmacro %}
