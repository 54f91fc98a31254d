{% macro spark__array_of(items) -%}
    array({{ items | join(', ') }})
{%- endmacro %}


{% macro spark__each(name) -%}
    {{ name }} ->
{%- endmacro %}


{% macro spark__series(first, last) -%}
    {#- Left alone, sequence() counts down. -#}
    case
        when {{ first }} <= {{ last }} then sequence(cast({{ first }} as bigint), cast({{ last }} as bigint))
        else array()
    end
{%- endmacro %}


{% macro spark__as_place(number) -%}
    cast({{ number }} as int)
{%- endmacro %}


{% macro spark__explode_with_offset(array, item, offset) -%}
    posexplode({{ array }}) as ({{ offset }}, {{ item }})
{%- endmacro %}
