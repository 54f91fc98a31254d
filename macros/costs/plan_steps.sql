{% macro substeps_of(stage, kind) -%}
    flatten(transform(
        filter({{ stage }}.steps, {{ slotbook.each('step') }} step.kind = '{{ kind }}' and step.substeps is not null),
        {{ slotbook.each('step') }} step.substeps
    ))
{%- endmacro %}


{% macro large_query_bytes() -%}
    {{ 10 * 2 ** 30 }}
{%- endmacro %}
