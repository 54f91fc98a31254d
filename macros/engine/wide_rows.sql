{% macro few_at_a_time(relation, byte_count) -%}
    {{ return(adapter.dispatch('few_at_a_time', 'slotbook')(relation, byte_count)) }}
{%- endmacro %}

{% macro default__few_at_a_time(relation, byte_count) -%}
    {#- DuckDB works on 2,048 rows at once however wide they are, and parsing takes some 25 times their size. Here a
        row takes one of those places for each 4 KiB, and the spare copies, which are only pointers, are dropped. -#}
    (
        select * exclude (spare_copy)
        from (select *, unnest(range(coalesce({{ byte_count }}, 0) // 4096 + 1)) as spare_copy from {{ relation }})
        where spare_copy = 0
    )
{%- endmacro %}
