{% macro spark__note_batch(table, batch) -%}
    alter table {{ table }} set tblproperties ('slotbook.batch' = '{{ batch }}')
{%- endmacro %}


{% macro spark__noted_batch(table) -%}
    {{ return(run_query("show tblproperties %s ('slotbook.batch')" % table)[0]['value'] | int) }}
{%- endmacro %}
