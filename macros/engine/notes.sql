{% macro note_batch(table, batch) -%}
    {{ return(adapter.dispatch('note_batch', 'slotbook')(table, batch)) }}
{%- endmacro %}

{% macro default__note_batch(table, batch) -%}
    comment on table {{ table }} is '{{ batch }}'
{%- endmacro %}


{% macro noted_batch(table) -%}
    {{ return(adapter.dispatch('noted_batch', 'slotbook')(table)) }}
{%- endmacro %}

{% macro default__noted_batch(table) -%}
    {%- set query -%}
        select max(comment) from duckdb_tables()
        where database_name = {{ slotbook.text_literal(table.database) }}
            and schema_name = {{ slotbook.text_literal(table.schema) }}
            and table_name = {{ slotbook.text_literal(table.identifier) }}
    {%- endset -%}
    {{ return(run_query(query)[0][0] | int) }}
{%- endmacro %}
