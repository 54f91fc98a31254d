{% macro spark__money_sum(array) -%}
    aggregate(
        coalesce(array_compact({{ array }}), array()),
        cast(0 as decimal(28, 9)),
        (total, item) -> cast(total + item as decimal(28, 9))
    )
{%- endmacro %}
