{% macro reachable(starts, edges) -%}
    {{ return(adapter.dispatch('reachable', 'slotbook')(starts, edges)) }}
{%- endmacro %}

{% macro default__reachable(starts, edges) -%}
    (
        with recursive walk as (
            select node from {{ starts }}
            union
            select edges.to_node as node
            from walk
            inner join {{ edges }} as edges on walk.node = edges.from_node
        )

        select node from walk
    )
{%- endmacro %}
