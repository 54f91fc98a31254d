{% macro text_key(text) -%}
    {{ return(adapter.dispatch('text_key', 'slotbook')(text)) }}
{%- endmacro %}

{% macro default__text_key(text) -%}
    cast(md5_number({{ text }}) >> 65 as bigint)
{%- endmacro %}


{% macro hash_of(values) -%}
    {{ return(adapter.dispatch('hash_of', 'slotbook')(values)) }}
{%- endmacro %}

{% macro default__hash_of(values) -%}
    hash({{ values | join(', ') }})
{%- endmacro %}


{% macro hash_of_row(alias) -%}
    {{ return(adapter.dispatch('hash_of_row', 'slotbook')(alias)) }}
{%- endmacro %}

{% macro default__hash_of_row(alias) -%}
    hash({{ alias }})
{%- endmacro %}
