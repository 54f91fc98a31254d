{% macro spark__struct_of(fields) -%}
    named_struct({% for name, value in fields.items() %}'{{ name }}', {{ value }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}


{% macro spark__all_columns_except(names) -%}
    * except ({{ names | join(', ') }})
{%- endmacro %}


{% macro spark__type_name(type) -%}
    {%- if type == 'json' -%} string
    {%- elif type == 'map' -%} map<string, string>
    {%- elif type is string -%} {{ type }}
    {%- elif type is mapping -%}
        struct<
        {%- for name, field in type.items() -%}
            `{{ name }}` {{ slotbook.spark__type_name(field) }}{{ ', ' if not loop.last }}
        {%- endfor -%}
        >
    {%- else -%} array<{{ slotbook.spark__type_name(type[0]) }}>
    {%- endif -%}
{%- endmacro %}
