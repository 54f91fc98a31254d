{% macro settled_days() -%}
    select days.billing_date from {{ ref('int_ledger_days') }} as days where days.is_settled
{%- endmacro %}


{% macro forget_unsettled_days() -%}
    {%- set kept_days = slotbook.settled_days() -%}
    {%- if slotbook.is_growing() -%}
        {{ slotbook.delete_other_days(this, kept_days) }}
    {%- elif execute and run_query(kept_days).rows -%}
        {{ slotbook.unsettle_all_days() }}
    {%- endif -%}
{%- endmacro %}


{% macro unsettle_all_days() -%}
    truncate table {{ ref('int_ledger_days') }}
{%- endmacro %}


{% macro ledger_so_far(name, columns) -%}
    {#- dbt cannot see that a view or a seed was edited, so a run that builds any of them prices every day. -#}
    {%- set nodes = graph.nodes.values() | selectattr('unique_id', 'in', selected_resources) | list if execute else [] -%}
    {%- set has_new_rules = nodes | selectattr('config.materialized', 'in', ['view', 'seed']) | list -%}
    {%- set table = execute and model.resource_type != 'unit_test' and slotbook.built_relation('model', name) -%}
    {%- if table and table.is_table and not has_new_rules and not should_full_refresh() -%}
        {{ table }}
    {%- else -%}
        {{ slotbook.no_rows(columns) }}
    {%- endif -%}
{%- endmacro %}
