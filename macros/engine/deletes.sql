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


{% macro delete_other_days(relation, kept_days) -%}
    {{ return(adapter.dispatch('delete_other_days', 'slotbook')(relation, kept_days)) }}
{%- endmacro %}

{% macro default__delete_other_days(relation, kept_days) -%}
    delete from {{ relation }} where billing_date not in ({{ kept_days }})
{%- endmacro %}


{% macro day_partitions() -%}
    {{ return(adapter.dispatch('day_partitions', 'slotbook')()) }}
{%- endmacro %}

{% macro default__day_partitions() -%}
    {{ return(none) }}
{%- endmacro %}
