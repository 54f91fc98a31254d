{#- dbt-spark's session method loads an empty cell as the text None, and fails on an apostrophe. -#}
{% macro spark__load_csv_rows(model, agate_table) %}
    {% set declared_types = model['config'].get('column_types', {}) %}
    {% set insert %}
        insert into {{ this }} values
        {% for row in agate_table.rows -%}
            (
            {%- for name in agate_table.column_names -%}
                cast(
                    {{- 'null' if row[name] is none else slotbook.text_literal(row[name]) }}
                    as {{ declared_types.get(name) or adapter.convert_type(agate_table, loop.index0) -}}
                ){{ ',' if not loop.last }}
            {%- endfor -%}
            ){{ ',' if not loop.last }}
        {% endfor %}
    {% endset %}
    {% if agate_table.rows %}
        {% do adapter.add_query(insert, abridge_sql_log=true) %}
    {% endif %}
    {{ return(insert) }}
{% endmacro %}
