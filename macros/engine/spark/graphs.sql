{% macro spark__reachable(starts, edges) -%}
    {#- Spark recurses only with UNION ALL, and for 100 levels, so a count of steps ends each cycle. -#}
    {%- set most_steps = 64 -%}
    (
        with recursive walk as (
            select node, node as previous_node, 0 as steps from {{ starts }}
            union all
            select distinct edges.to_node as node, walk.node as previous_node, walk.steps + 1 as steps
            from walk
            inner join {{ edges }} as edges on walk.node = edges.from_node
            where walk.steps < {{ most_steps }} and edges.to_node not in (walk.node, walk.previous_node)
        ),

        reached as (
            select node, min(steps) as steps from walk group by node
        )

        select node from reached
        union
        select to_node as node from {{ edges }}
        where exists (select 1 from reached where steps = {{ most_steps }})
    )
{%- endmacro %}
