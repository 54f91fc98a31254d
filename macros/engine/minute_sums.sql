{% macro sums_minutes() -%}
    {{ return(adapter.dispatch('sums_minutes', 'slotbook')()) }}
{%- endmacro %}

{% macro default__sums_minutes() -%}
    (coalesce({{ slotbook.session_value('slotbook_sums_minutes', 'boolean') }}, false) and is_timeline_as_shipped())
{%- endmacro %}


{% macro note_timeline_edits() -%}
    {{ return(adapter.dispatch('note_timeline_edits', 'slotbook')()) }}
{%- endmacro %}

{% macro default__note_timeline_edits() -%}
    {#- A run can leave the views as an earlier one made them, so only a new warehouse forgets an edit. -#}
    {%- if slotbook.timeline_digest() == '3f86a4c24108b74db39912e9cd941132' -%}
        create macro if not exists is_timeline_as_shipped() as true
    {%- else -%}
        create or replace macro is_timeline_as_shipped() as false
    {%- endif -%}
{%- endmacro %}
