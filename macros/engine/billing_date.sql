{% macro billing_date(time) -%}
    {{ return(adapter.dispatch('billing_date', 'slotbook')(time)) }}
{%- endmacro %}

{% macro default__billing_date(time) -%}
    {#- Twice as fast as converting from the zone UTC. -#}
    cast(timezone('America/Los_Angeles', to_timestamp(epoch({{ time }}))) as date)
{%- endmacro %}
