{% materialization appended, default %}
    {#- dbt's own append writes the new rows twice, the first time to a temporary table. -#}
    {%- set table = this.incorporate(type='table') -%}
    {%- set existing = load_cached_relation(this) -%}
    {%- set is_growing = slotbook.is_growing() -%}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks) }}
    {% if existing and not is_growing %}
        {% call statement('drop') %} drop {{ existing.type }} {{ existing }} {% endcall %}
    {% endif %}
    {% call statement('main') %}
        {% if is_growing %}
            insert into {{ table }} by name {{ sql }}
        {% else %}
            {{ create_table_as(false, table, sql) }}
        {% endif %}
    {% endcall %}
    {% do apply_grants(table, config.get('grants'), should_revoke=is_growing) %}
    {% do persist_docs(table, model) %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [table]}) }}
{% endmaterialization %}


{% macro is_growing() -%}
    {%- set existing = execute and model.resource_type != 'unit_test' and load_relation(this) -%}
    {{ return(existing and existing.is_table and not should_full_refresh()) }}
{%- endmacro %}
