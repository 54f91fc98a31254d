{% macro current_project() -%}
    {{ slotbook.text_setting('slotbook_project', slotbook.pinned('pinned_project')) }}
{%- endmacro %}


{% macro current_principal() -%}
    {{ slotbook.text_setting('slotbook_principal', none) }}
{%- endmacro %}


{% macro text_setting(name, default) -%}
    {%- set value = default if var(name, none) is none else var(name) -%}
    coalesce({{ slotbook.session_value(name, 'string') }}, {{ slotbook.text_literal(value) if value else 'null' }})
{%- endmacro %}
