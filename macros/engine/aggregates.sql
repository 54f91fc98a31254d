{% macro concat_in_order(text, order, separator='') -%}
    {{ return(adapter.dispatch('concat_in_order', 'slotbook')(text, order, separator)) }}
{%- endmacro %}

{% macro default__concat_in_order(text, order, separator) -%}
    string_agg({{ text }}, '{{ separator }}' order by {{ order }})
{%- endmacro %}


{% macro text_at_max(text, order, condition='true') -%}
    nullif(max_by(coalesce({{ text }}, ''), {{ order }}) filter (where {{ condition }}), '')
{%- endmacro %}
