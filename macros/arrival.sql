{% macro has_arrived(batch='batch') -%}
    {#- A literal, so that the engine skips the files and row groups of earlier batches. -#}
    {{ batch }} > {{ slotbook.last_batch_seen() }}
{%- endmacro %}


{% macro last_batch_seen() -%}
    {{ return([slotbook.last_batch_in(this), slotbook.noted_batch(this)] | max if slotbook.is_growing() else 0) }}
{%- endmacro %}


{% macro last_batch_in(relation) -%}
    {{ return(run_query('select coalesce(max(batch), 0) from ' ~ relation)[0][0] | int) }}
{%- endmacro %}


{% macro note_jobs_seen() -%}
    {%- set is_merge = model.name == 'int_merged_jobs' -%}
    {%- set read = ref('int_jobs_seen_again' if is_merge else 'int_job_events') -%}
    {%- if execute -%}
        {{ slotbook.note_batch(this, slotbook.noted_batch(read) if is_merge else slotbook.last_batch_in(read)) }}
    {%- endif -%}
{%- endmacro %}


{% macro touched_jobs() -%}
    select job_key from {{ ref('int_job_events') }} where {{ slotbook.has_arrived() }} and problem is null
{%- endmacro %}


{% macro forget_touched_jobs() -%}
    {#- Only a job that the step before has changed can have rows from before. -#}
    {%- set step_before = 'int_jobs_seen_again' if model.name == 'int_merged_jobs' else 'int_merged_jobs' -%}
    {%- set job_keys = slotbook.touched_jobs() if model.name == 'int_jobs_seen_again'
        else 'select job_key from %s where %s' % (ref(step_before), slotbook.has_arrived()) -%}
    {%- if slotbook.is_growing() -%}
        {{ slotbook.delete_rows_of_jobs(this, job_keys) }}
    {%- endif -%}
{%- endmacro %}
