{% macro spark__wide(integer) -%}
    cast({{ integer }} as decimal(19, 0))
{%- endmacro %}


{% macro spark__share_of(amount, part, whole) -%}
    (cast({{ amount }} as decimal(19, 0)) * cast({{ part }} as decimal(19, 0)) div nullif({{ whole }}, 0))
{%- endmacro %}


{% macro spark__parse_integer(text) -%}
    case when try_cast({{ text }} as double) % 1 = 0 then try_cast(try_cast({{ text }} as decimal(38, 0)) as bigint) end
{%- endmacro %}


{% macro spark__div_by_power_of_two(amount, power) -%}
    div({{ amount }}, {{ 2 ** power }})
{%- endmacro %}
