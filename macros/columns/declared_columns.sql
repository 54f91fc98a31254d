{% macro declared_columns(renamed={}) -%}
    {%- for name in model.columns %}
    {{ renamed[name] ~ ' as ' if name in renamed }}{{ name }}{{ ',' if not loop.last }}
    {%- else %} *
    {%- endfor %}
{%- endmacro %}
