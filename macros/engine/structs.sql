{% macro struct_of(fields) -%}
    {{ return(adapter.dispatch('struct_of', 'slotbook')(fields)) }}
{%- endmacro %}

{% macro default__struct_of(fields) -%}
    struct_pack({% for name, value in fields.items() %}"{{ name }}" := {{ value }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}


{% macro all_columns_except(names) -%}
    {{ return(adapter.dispatch('all_columns_except', 'slotbook')(names)) }}
{%- endmacro %}

{% macro default__all_columns_except(names) -%}
    * exclude ({{ names | join(', ') }})
{%- endmacro %}


{% macro type_name(type) -%}
    {{ return(adapter.dispatch('type_name', 'slotbook')(type)) }}
{%- endmacro %}

{% macro default__type_name(type) -%}
    {%- if type == 'json' -%} string
    {%- elif type == 'map' -%} map(string, string)
    {%- elif type is string -%} {{ type }}
    {%- elif type is mapping -%}
        struct(
        {%- for name, field in type.items() -%}
            "{{ name }}" {{ slotbook.default__type_name(field) }}{{ ', ' if not loop.last }}
        {%- endfor -%}
        )
    {%- else -%} {{ slotbook.default__type_name(type[0]) }}[]
    {%- endif -%}
{%- endmacro %}
