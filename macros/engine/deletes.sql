{% macro delete_rows_of_jobs(relation, job_keys) -%}
    {{ return(adapter.dispatch('delete_rows_of_jobs', 'slotbook')(relation, job_keys)) }}
{%- endmacro %}

{% macro default__delete_rows_of_jobs(relation, job_keys) -%}
    delete from {{ relation }} where job_key in ({{ job_keys }})
{%- endmacro %}


{% macro partitions(columns) -%}
    {{ return(adapter.dispatch('partitions', 'slotbook')(columns)) }}
{%- endmacro %}

{% macro default__partitions(columns) -%}
    {{ return(none) }}
{%- endmacro %}


{% macro and_partition_date(time) -%}
    {{ return(adapter.dispatch('and_partition_date', 'slotbook')(time)) }}
{%- endmacro %}

{% macro default__and_partition_date(time) -%}
{%- endmacro %}


{% macro delete_other_days(relation, kept_days) -%}
    {{ return(adapter.dispatch('delete_other_days', 'slotbook')(relation, kept_days)) }}
{%- endmacro %}

{% macro default__delete_other_days(relation, kept_days) -%}
    delete from {{ relation }} where billing_date not in ({{ kept_days }})
{%- endmacro %}
