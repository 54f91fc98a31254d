{% macro create_statement(object_type, name_columns, values={}, texts={}) -%}
    'CREATE {{ object_type }} `' || project_id || '.region-' || region
    {%- for column in name_columns %} || '.' || {{ column }}{% endfor %} || '` OPTIONS (' || concat_ws(
        ', '
        {%- for option, value in values.items() %},
        '{{ option }} = ' || cast({{ value }} as string)
        {%- endfor %}
        {%- for option, text in texts.items() %},
        '{{ option }} = ' || chr(39) || {{ text }} || chr(39)
        {%- endfor %}
    ) || ');'
{%- endmacro %}
