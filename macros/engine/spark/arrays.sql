{% macro spark__array_of(items) -%}
    array({{ items | join(', ') }})
{%- endmacro %}


{% macro spark__array_length(array) -%}
    array_size({{ array }})
{%- endmacro %}


{% macro spark__array_element(array, position) -%}
    try_element_at({{ array }}, nullif(cast({{ position }} as int), 0))
{%- endmacro %}


{% macro spark__array_concat(arrays) -%}
    concat({{ arrays | join(', ') }})
{%- endmacro %}


{% macro spark__array_min(array) -%}
    array_min({{ array }})
{%- endmacro %}


{% macro spark__array_max(array) -%}
    array_max({{ array }})
{%- endmacro %}


{% macro spark__transform_array(array, name, expression) -%}
    transform({{ array }}, {{ name }} -> {{ expression }})
{%- endmacro %}


{% macro spark__filter_array(array, name, condition) -%}
    filter({{ array }}, {{ name }} -> {{ condition }})
{%- endmacro %}


{% macro spark__series(first, last) -%}
    {#- Left alone, sequence() counts down. -#}
    case
        when {{ first }} <= {{ last }} then sequence(cast({{ first }} as bigint), cast({{ last }} as bigint))
        else array()
    end
{%- endmacro %}


{% macro spark__explode(array) -%}
    explode({{ array }})
{%- endmacro %}
