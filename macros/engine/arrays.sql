{% macro array_of(items) -%}
    {{ return(adapter.dispatch('array_of', 'slotbook')(items)) }}
{%- endmacro %}

{% macro default__array_of(items) -%}
    [{{ items | join(', ') }}]
{%- endmacro %}


{% macro array_length(array) -%}
    {{ return(adapter.dispatch('array_length', 'slotbook')(array)) }}
{%- endmacro %}

{% macro default__array_length(array) -%}
    len({{ array }})
{%- endmacro %}


{% macro array_element(array, position) -%}
    {{ return(adapter.dispatch('array_element', 'slotbook')(array, position)) }}
{%- endmacro %}

{% macro default__array_element(array, position) -%}
    list_extract({{ array }}, {{ position }})
{%- endmacro %}


{% macro array_concat(arrays) -%}
    {{ return(adapter.dispatch('array_concat', 'slotbook')(arrays)) }}
{%- endmacro %}

{% macro default__array_concat(arrays) -%}
    list_concat({{ arrays | join(', ') }})
{%- endmacro %}


{% macro array_min(array) -%}
    {{ return(adapter.dispatch('array_min', 'slotbook')(array)) }}
{%- endmacro %}

{% macro default__array_min(array) -%}
    list_min({{ array }})
{%- endmacro %}


{% macro array_max(array) -%}
    {{ return(adapter.dispatch('array_max', 'slotbook')(array)) }}
{%- endmacro %}

{% macro default__array_max(array) -%}
    list_max({{ array }})
{%- endmacro %}


{% macro transform_array(array, name, expression) -%}
    {{ return(adapter.dispatch('transform_array', 'slotbook')(array, name, expression)) }}
{%- endmacro %}

{% macro default__transform_array(array, name, expression) -%}
    list_transform({{ array }}, lambda {{ name }}: {{ expression }})
{%- endmacro %}


{% macro filter_array(array, name, condition) -%}
    {{ return(adapter.dispatch('filter_array', 'slotbook')(array, name, condition)) }}
{%- endmacro %}

{% macro default__filter_array(array, name, condition) -%}
    list_filter({{ array }}, lambda {{ name }}: {{ condition }})
{%- endmacro %}


{% macro series(first, last) -%}
    {{ return(adapter.dispatch('series', 'slotbook')(first, last)) }}
{%- endmacro %}

{% macro default__series(first, last) -%}
    generate_series({{ first }}, {{ last }})
{%- endmacro %}


{% macro explode(array) -%}
    {{ return(adapter.dispatch('explode', 'slotbook')(array)) }}
{%- endmacro %}

{% macro default__explode(array) -%}
    unnest({{ array }})
{%- endmacro %}
