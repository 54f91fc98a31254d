{% macro enum_name(text, names) -%}
    case
        when {{ text }} in ('0', '0.0') or {{ text }} like '%UNSPECIFIED' then null
        {%- for number, name in names.items() %}
        when {{ text }} in ('{{ number }}', '{{ number }}.0') then '{{ name }}'
        {%- endfor %}
        else upper({{ text }})
    end
{%- endmacro %}
