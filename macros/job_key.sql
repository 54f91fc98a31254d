{% macro region_name(region) -%}
    replace(lower({{ region }}), 'region-', '')
{%- endmacro %}


{% macro job_key(region, project_id, job_id) -%}
    {{ slotbook.text_key("concat_ws('/', %s, %s, %s)" % (region, project_id, job_id)) }}
{%- endmacro %}
