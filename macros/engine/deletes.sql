{% macro delete_rows_of_jobs(relation, job_keys) -%}
    {{ return(adapter.dispatch('delete_rows_of_jobs', 'slotbook')(relation, job_keys)) }}
{%- endmacro %}

{% macro default__delete_rows_of_jobs(relation, job_keys) -%}
    delete from {{ relation }} where job_key in ({{ job_keys }})
{%- endmacro %}


{% macro batch_partitions() -%}
    {{ return(adapter.dispatch('batch_partitions', 'slotbook')()) }}
{%- endmacro %}

{% macro default__batch_partitions() -%}
    {{ return(none) }}
{%- endmacro %}
