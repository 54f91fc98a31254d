{% macro invoice_amount(amount) -%}
    {#- Spark drops a decimal place from the sum of two wider decimals, and an invoice in rupiah overflows nanos. -#}
    cast({{ amount }} as decimal(28, 9))
{%- endmacro %}


{% macro invoice_total(amount, condition='true', window=none) -%}
    {{ slotbook.invoice_amount(
        'coalesce(sum(case when %s then %s end) %s, 0)' % (condition, amount, 'over ' ~ window if window else '')
    ) }}
{%- endmacro %}


{% macro scaled(amount, factor) -%}
    case
        when {{ factor }} = 1 then {{ slotbook.invoice_amount(amount) }}
        else {{ slotbook.invoice_amount(
            'cast(round(cast(%s as double) * (%s) * 1e9) as decimal(28, 0)) * 0.000000001' % (amount, factor)
        ) }}
    end
{%- endmacro %}


{% macro running_fractions(weight, partition_by, order_by) -%}
    {%- set so_far -%}
        sum({{ weight }}) over (partition by {{ partition_by }} order by {{ order_by }} rows unbounded preceding)
    {%- endset -%}
    {%- set total = 'nullif(cast(sum(%s) over (partition by %s) as double), 0)' % (weight, partition_by) -%}
    cast({{ so_far }} - {{ weight }} as double) / {{ total }} as fraction_before,
    cast({{ so_far }} as double) / {{ total }} as fraction_after
{%- endmacro %}


{% macro exact_share(amount) -%}
    {{ slotbook.scaled(amount, 'coalesce(fraction_after, 1)') }}
    - {{ slotbook.scaled(amount, 'coalesce(fraction_before, 0)') }}
{%- endmacro %}


{% macro even_share(amount, number, count) -%}
    {{ slotbook.scaled(amount, 'cast(%s as double) / %s' % (number, count)) }}
    - {{ slotbook.scaled(amount, 'cast(%s - 1 as double) / %s' % (number, count)) }}
{%- endmacro %}


{% macro up_to(gap, bound) -%}
    greatest(least({{ gap }}, greatest({{ bound }}, 0)), least({{ bound }}, 0))
{%- endmacro %}
