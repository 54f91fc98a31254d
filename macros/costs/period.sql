{% macro billing_time_zone() -%}
    America/Los_Angeles
{%- endmacro %}


{% macro chosen_day(name) -%}
    {%- set day = var(name, none) -%}
    {%- if day and not modules.re.fullmatch('[0-9]{4}-[0-9]{2}-[0-9]{2}', day | string) -%}
        {%- do exceptions.raise_compiler_error(name ~ " is '" ~ day ~ "'. Write it like 2025-06-30.") -%}
    {%- endif -%}
    coalesce(
        {{ slotbook.session_value(name, 'date') }}, cast({{ slotbook.text_literal(day) if day else 'null' }} as date)
    )
{%- endmacro %}


{% macro is_in_period(billing_date) -%}
    {{ billing_date }} between coalesce({{ slotbook.chosen_day('slotbook_first_day') }}, date '1900-01-01')
    and coalesce({{ slotbook.chosen_day('slotbook_last_day') }}, date '9999-12-31')
{%- endmacro %}
