{% macro money_in_words(money) -%}
    cast(cast(round({{ money }}, 2) as decimal(30, 2)) as string) || ' ' || currency
{%- endmacro %}


{% macro count_in_words(number, noun) -%}
    cast({{ number }} as string) || case when {{ number }} = 1 then ' {{ noun }}' else ' {{ noun }}s' end
{%- endmacro %}
