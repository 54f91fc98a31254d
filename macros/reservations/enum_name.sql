{% macro enum_name(text, names) -%}
    case
        when {{ text }} = '0' or {{ text }} like '%UNSPECIFIED' then null
        {%- for number, name in names.items() %}
        when {{ text }} = '{{ number }}' then '{{ name }}'
        {%- endfor %}
        else upper({{ text }})
    end
{%- endmacro %}
