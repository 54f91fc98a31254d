{% macro day_number(date) -%}
    div(unix_millis(cast({{ date }} as timestamp)), 86400000)
{%- endmacro %}


{% macro date_of_day(day_number) -%}
    cast(timestamp_millis(({{ day_number }}) * 86400000) as date)
{%- endmacro %}


{% macro is_weekend(day_number) -%}
    {#- Day 0 was a Thursday. -#}
    ({{ day_number }} % 7 in (2, 3))
{%- endmacro %}


{% macro judged_day() -%}
    ({{ slotbook.day_number(slotbook.billing_date(slotbook.clock())) }} - 1)
{%- endmacro %}


{% macro monthly_budget() -%}
    {%- set budget = var('slotbook_budget', none) -%}
    {%- if budget is not none and not modules.re.fullmatch('[0-9]{1,12}([.][0-9]+)?', budget | string) -%}
        {%- do exceptions.raise_compiler_error("slotbook_budget is '" ~ budget ~ "'. Write dollars, like 3300.") -%}
    {%- endif -%}
    coalesce(
        {{ slotbook.session_value('slotbook_budget', 'double') }},
        cast({{ 'null' if budget is none else budget }} as double)
    )
{%- endmacro %}


{% macro habit_days() -%}
    {{ return(56) }}
{%- endmacro %}


{% macro working_week_days() -%}
    {{ return(5) }}
{%- endmacro %}
