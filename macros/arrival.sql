{% macro has_arrived(batch='batch') -%}
    {#- A literal, so that the engine skips the files and row groups of earlier batches. -#}
    {%- set held = 0 -%}
    {%- if execute and model.resource_type != 'unit_test' and is_incremental() -%}
        {%- set held = run_query('select coalesce(max(batch), 0) from ' ~ this)[0][0] -%}
    {%- endif -%}
    {{ batch }} > {{ held | int }}
{%- endmacro %}


{% macro touched_jobs() -%}
    select job_key from {{ ref('int_job_events') }} where {{ slotbook.has_arrived() }} and problem is null
{%- endmacro %}


{% macro forget_touched_jobs() -%}
    {%- set job_keys = slotbook.touched_jobs() -%}
    {%- if is_incremental() -%}
        {{ slotbook.delete_rows_of_jobs(this, job_keys) }}
    {%- endif -%}
{%- endmacro %}
