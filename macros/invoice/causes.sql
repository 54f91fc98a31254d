{% macro causes_of_timing() -%}
    when corrected_cost = usage_gap then 'correction'
    when is_late then 'usage_of_another_month'
    when sign(corrected_cost) = sign(usage_gap) then 'correction'
    when sign(corrected_later) = -sign(usage_gap) then 'corrected_later'
    when sign(billed_later) = -sign(usage_gap) then 'on_another_invoice'
{%- endmacro %}


{% macro gaps_of_timing() -%}
    when cause = 'correction' then {{ slotbook.up_to('usage_gap', 'corrected_cost') }}
    when cause = 'corrected_later' then {{ slotbook.up_to('usage_gap', '-corrected_later') }}
    when cause = 'on_another_invoice' then {{ slotbook.up_to('usage_gap', '-billed_later') }}
{%- endmacro %}


{% macro rounding_of_cost() -%}
    {#- An export cuts amounts off at six places, and a cost table may round them to two. -#}
    case when source = 'cost_table' then 0.005 else 1e-6 end
{%- endmacro %}
