{% macro to_nanos(money) -%}
    {#- Exact for any price below a million, and much faster than 128-bit decimals. -#}
    cast(round(cast({{ money }} as double) * 1e9) as bigint)
{%- endmacro %}


{% macro from_nanos(nanos) -%}
    cast(cast({{ nanos }} as decimal(28, 0)) * 0.000000001 as decimal(38, 9))
{%- endmacro %}


{% macro price_of(quantity, price, unit) -%}
    {#- Counted in halves, to round half up. -#}
    div({{ slotbook.share_of(quantity, slotbook.to_nanos(price), unit // 2) }} + 1, 2)
{%- endmacro %}


{% macro price_of_bytes(bytes, price) -%}
    {{ slotbook.price_of(bytes, price, 2 ** 40) }}
{%- endmacro %}


{% macro price_of_slot_ms(slot_ms, price) -%}
    {{ slotbook.price_of(slot_ms, price, 3600000) }}
{%- endmacro %}


{% macro is_price_for(prices, region, sku, billing_date) -%}
    {{ prices }}.region = {{ region }} and {{ prices }}.sku = {{ sku }}
    and {{ billing_date }} >= {{ prices }}.valid_from and {{ billing_date }} < {{ prices }}.valid_to
{%- endmacro %}


{% macro portion(amount, part, whole) -%}
    cast(floor(({{ amount }}) * (cast({{ part }} as double) / nullif({{ whole }}, 0)) + 0.5) as bigint)
{%- endmacro %}


{% macro allocate(amount, weight, partition_by, order_by, total=none) -%}
    {#- The difference of two rounded running totals. The last of them is the amount itself, so no rounding is lost. -#}
    {%- set running = 'sum(%s) over (partition by %s order by %s rows unbounded preceding)' % (
        weight, partition_by, order_by
    ) -%}
    {%- set total = total or 'sum(%s) over (partition by %s)' % (weight, partition_by) -%}
    case
        when {{ weight }} = 0 then 0
        else
            {{ slotbook.portion(amount, running, total) }}
            - {{ slotbook.portion(amount, running ~ ' - ' ~ weight, total) }}
    end
{%- endmacro %}


{% macro cost_totals() -%}
    sum(cost) as cost,
    sum(case when is_estimated and cost is not null then cost else 0 end) as estimated_cost,
    count(*) filter (where is_last_row) as job_count,
    count(*) filter (where is_last_row and unpriced_reason is not null) as unpriced_job_count,
    cast(sum(slot_ms) as bigint) as slot_ms,
    cast(sum(billed_bytes) as bigint) as billed_bytes
{%- endmacro %}
