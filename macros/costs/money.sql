{% macro to_nanos(money) -%}
    {#- Exact for any price below a million, and much faster than 128-bit decimals. -#}
    cast(round(cast({{ money }} as double) * 1e9) as bigint)
{%- endmacro %}


{% macro from_nanos(nanos) -%}
    cast(cast({{ nanos }} as decimal(28, 0)) * 0.000000001 as decimal(38, 9))
{%- endmacro %}


{% macro on_demand_nanos(bytes, price_per_tib) -%}
    {#- The on-demand price: bytes * price per TiB / bytes in a TiB, rounded half up. No bytes cost nothing, even
        where the price is not known. -#}
    {%- set exact = '%s * %s + %d' % (slotbook.wide(bytes), slotbook.to_nanos(price_per_tib), 2 ** 39) -%}
    case
        when {{ bytes }} = 0 then 0
        else cast({{ slotbook.div_by_power_of_two(exact, 40) }} as bigint)
    end
{%- endmacro %}


{% macro price_of_slot_ms(slot_ms, price) -%}
    {#- Slot time * price per slot-hour / milliseconds in an hour, rounded half up. -#}
    cast(div({{ slotbook.wide(slot_ms) }} * {{ slotbook.to_nanos(price) }} + 1800000, 3600000) as bigint)
{%- endmacro %}


{% macro is_price_for(prices, region, sku, billing_date) -%}
    {{ prices }}.region = {{ region }} and {{ prices }}.sku = {{ sku }}
    and {{ billing_date }} >= {{ prices }}.valid_from and {{ billing_date }} < {{ prices }}.valid_to
{%- endmacro %}


{% macro portion(amount, part, whole) -%}
    cast(floor(({{ amount }}) * (cast({{ part }} as double) / nullif({{ whole }}, 0)) + 0.5) as bigint)
{%- endmacro %}


{% macro allocate(amount, weight, partition_by, order_by) -%}
    {#- The difference of two rounded running totals. The last of them is the amount itself, so no rounding is lost. -#}
    {%- set so_far -%}
        sum({{ weight }}) over (partition by {{ partition_by }} order by {{ order_by }} rows unbounded preceding)
    {%- endset -%}
    {%- set total -%}
        sum({{ weight }}) over (partition by {{ partition_by }})
    {%- endset -%}
    case
        when {{ weight }} = 0 then 0
        else
            {{ slotbook.portion(amount, so_far, total) }}
            - {{ slotbook.portion(amount, so_far ~ ' - ' ~ weight, total) }}
    end
{%- endmacro %}


{% macro missing_price_message(region, sku, unit) -%}
    'There is no ' || {{ sku }} || ' price for ' || {{ region }} || '. Add the line ' || {{ region }} || ',' || {{ sku }}
    || ',PRICE under the header region,sku,price in the file prices.csv of the store, with PRICE per ' || {{ unit }}
    || '.'
{%- endmacro %}


{% macro cost_totals(with_use=true) -%}
    {{ slotbook.from_nanos('sum(cost_nanos)') }} as cost,
    {{ slotbook.from_nanos('sum(case when is_estimated then cost_nanos else 0 end)') }} as estimated_cost,
    count(*) filter (where is_last_row) as job_count,
    count(*) filter (where is_last_row and unpriced_reason is not null) as unpriced_job_count,
    cast(sum(slot_ms) as bigint) as slot_ms,
    cast(sum(billed_bytes) as bigint) as billed_bytes
    {%- if with_use %},
    {{ slotbook.use_totals_of_charges() }}
    {%- endif %}
{%- endmacro %}


{% macro use_totals_of_charges() -%}
    {{ slotbook.from_nanos('sum(used_nanos)') }} as used_cost,
    {{ slotbook.from_nanos('sum(cost_nanos - used_nanos)') }} as unused_cost
{%- endmacro %}


{% macro use_totals() -%}
    sum(used_cost) as used_cost,
    sum(unused_cost) as unused_cost
{%- endmacro %}
