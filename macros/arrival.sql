{% macro has_arrived(batch='batch') -%}
    {#- A literal, so that the engine skips the files and row groups of earlier batches. -#}
    {%- set held = [0] -%}
    {%- if slotbook.is_growing() -%}
        {%- do held.extend([slotbook.last_batch_in(this), slotbook.noted_batch(this)]) -%}
    {%- endif -%}
    {{ batch }} > {{ held | max }}
{%- endmacro %}


{% macro last_batch_in(relation) -%}
    {{ return(run_query('select coalesce(max(batch), 0) from ' ~ relation)[0][0] | int) }}
{%- endmacro %}


{% macro note_jobs_seen() -%}
    {%- set events = ref('int_job_events') -%}
    {%- if execute -%}
        {{ slotbook.note_batch(this, slotbook.last_batch_in(events)) }}
    {%- endif -%}
{%- endmacro %}


{% macro touched_jobs() -%}
    select job_key from {{ ref('int_job_events') }} where {{ slotbook.has_arrived() }} and problem is null
{%- endmacro %}


{% macro forget_touched_jobs() -%}
    {#- After the merge, only a job that it changed can have rows from before. -#}
    {%- set job_keys = slotbook.touched_jobs() if model.name in ['int_jobs_seen_again', 'int_merged_jobs']
        else 'select job_key from %s where %s' % (ref('int_merged_jobs'), slotbook.has_arrived()) -%}
    {%- if slotbook.is_growing() -%}
        {{ slotbook.delete_rows_of_jobs(this, job_keys) }}
    {%- endif -%}
{%- endmacro %}
