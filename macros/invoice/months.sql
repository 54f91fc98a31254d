{% macro invoice_month_of(billing_date) -%}
    left(cast({{ billing_date }} as string), 7)
{%- endmacro %}


{% macro first_day_of_invoice(invoice_month) -%}
    cast({{ invoice_month }} || '-01' as date)
{%- endmacro %}


{% macro hours_of_invoice(invoice_month) -%}
    {%- set start = 'cast(' ~ slotbook.first_day_of_invoice(invoice_month) ~ ' as timestamp)' -%}
    {%- set zone = slotbook.text_literal(slotbook.billing_time_zone()) -%}
    div({{ slotbook.millis_between(
        slotbook.local_to_utc(start, zone), slotbook.local_to_utc(start ~ " + interval '1' month", zone)
    ) }}, 3600000)
{%- endmacro %}


{% macro as_flat_fee(hourly_cost, invoice_month) -%}
    {{ slotbook.scaled(hourly_cost, '730e0 / ' ~ slotbook.hours_of_invoice(invoice_month)) }}
{%- endmacro %}


{% macro is_of_another_month(usage) -%}
    coalesce({{ slotbook.invoice_month_of(usage ~ '.billing_date') }} != {{ usage }}.invoice_month, false)
{%- endmacro %}


{% macro is_provisional(billing_date, provisional_from) -%}
    coalesce(coalesce({{ billing_date }}, {{ provisional_from }}) >= {{ provisional_from }}, false)
{%- endmacro %}
