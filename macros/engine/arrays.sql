{% macro array_of(items) -%}
    {{ return(adapter.dispatch('array_of', 'slotbook')(items)) }}
{%- endmacro %}

{% macro default__array_of(items) -%}
    [{{ items | join(', ') }}]
{%- endmacro %}


{% macro each(name) -%}
    {{ return(adapter.dispatch('each', 'slotbook')(name)) }}
{%- endmacro %}

{% macro default__each(name) -%}
    lambda {{ name }}:
{%- endmacro %}


{% macro series(first, last) -%}
    {{ return(adapter.dispatch('series', 'slotbook')(first, last)) }}
{%- endmacro %}

{% macro default__series(first, last) -%}
    generate_series({{ first }}, {{ last }})
{%- endmacro %}


{% macro item_at(array, place) -%}
    try_element_at({{ array }}, {{ adapter.dispatch('as_place', 'slotbook')(place) }})
{%- endmacro %}

{% macro default__as_place(number) -%}
    {{ number }}
{%- endmacro %}


{% macro explode_with_offset(array, item, offset) -%}
    {{ return(adapter.dispatch('explode_with_offset', 'slotbook')(array, item, offset)) }}
{%- endmacro %}

{% macro default__explode_with_offset(array, item, offset) -%}
    unnest(range(len({{ array }}))) as {{ offset }}, unnest({{ array }}) as {{ item }}
{%- endmacro %}
