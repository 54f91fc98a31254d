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
