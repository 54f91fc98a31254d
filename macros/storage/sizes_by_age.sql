{% macro sizes_by_age(total, active, long_term, prefix='') -%}
    {#- Any two of the three give the third. A total alone counts as active, the dearer of the two. -#}
    coalesce(
        {{ active }},
        case when {{ total }} > coalesce({{ long_term }}, 0) then {{ total }} - coalesce({{ long_term }}, 0) end,
        0 * coalesce({{ total }}, {{ long_term }})
    ) as {{ prefix }}active_size,
    coalesce({{ long_term }}, case when {{ total }} > {{ active }} then {{ total }} - {{ active }} end, 0)
        as {{ prefix }}long_term_size,
    coalesce({{ total }} + {{ active }}, {{ total }} + {{ long_term }}, {{ active }} + {{ long_term }}) is null
        as {{ prefix }}lacks_columns
{%- endmacro %}
