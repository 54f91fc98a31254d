{% macro billing_date(time) -%}
    cast(from_utc_timestamp({{ time }}, '{{ slotbook.billing_time_zone() }}') as date)
{%- endmacro %}
