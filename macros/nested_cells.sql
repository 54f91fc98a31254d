{% macro nested_cell(text, name, type) -%}
    {#- The console writes a nested cell of a CSV inside an object that has the column's name for its only key. -#}
    {%- set opening = '(?is)^[{][^!-~]*"%s" *:' % name -%}
    {%- set cell -%}
        case
            when regexp_like({{ text }}, '{{ opening }}')
                then regexp_extract({{ text }}, '{{ opening }}(.*)[}]$', 1)
            else {{ text }}
        end
    {%- endset -%}
    {{ slotbook.with_bare_groups_named(cell, type) }}
{%- endmacro %}


{% macro with_bare_groups_named(text, type) -%}
    {#- BigQuery writes Parquet with bare repeated groups. DuckDB reads one that has a single field as a list of that
        field, so `[{"stage_id":3}]` reaches the archive as `[3]`. -#}
    {%- set result = namespace(text=text) -%}
    {%- for group, field in slotbook.single_field_groups(type) -%}
        {%- set opening = '"%s":' % group -%}
        {%- set numbers = "regexp_extract(piece, '^.[0-9][0-9,]*', 0)" -%}
        {%- set named -%}
            case
                when piece like '[%' and {{ numbers }} != ''
                    then '[{"{{ field }}":' || replace(substr({{ numbers }}, 2), ',', '},{"{{ field }}":') || '}'
                    || substr(piece, length({{ numbers }}) + 1)
                else piece
            end
        {%- endset -%}
        {%- set joined -%}
            array_join(
                transform(split({{ result.text }}, '{{ opening }}'), {{ slotbook.each('piece') }} {{ named }}),
                '{{ opening }}'
            )
        {%- endset -%}
        {%- set result.text = joined -%}
    {%- endfor -%}
    {{ result.text }}
{%- endmacro %}


{% macro single_field_groups(type, name=none) %}
    {% set found = [] %}
    {% if type is mapping %}
        {% for field_name, field in type.items() %}
            {% do found.extend(slotbook.single_field_groups(field, field_name)) %}
        {% endfor %}
    {% elif type is not string %}
        {% if name and type[0] is mapping and type[0].values() | list == ['bigint'] %}
            {% do found.append((name, type[0] | first)) %}
        {% endif %}
        {% do found.extend(slotbook.single_field_groups(type[0])) %}
    {% endif %}
    {{ return(found) }}
{% endmacro %}
