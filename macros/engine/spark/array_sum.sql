{% macro spark__array_sum(array) -%}
    aggregate(array_compact({{ array }}), cast(null as bigint), (total, item) -> coalesce(total, 0) + item)
{%- endmacro %}
