{% macro clock() -%}
    {%- set as_of = var('slotbook_as_of', none) or slotbook.pinned('pinned_clock') -%}
    {%- if as_of -%}
        {%- set moment = modules.datetime.datetime.fromisoformat((as_of | string).removesuffix(' UTC')) -%}
        {%- set utc = moment.astimezone(modules.pytz.utc).replace(tzinfo=none) if moment.tzinfo else moment -%}
    {%- endif -%}
    coalesce({{ slotbook.session_value('slotbook_as_of', 'timestamp') }}, {{
        "cast('%s' as timestamp)" % utc if as_of else slotbook.wall_clock()
    }})
{%- endmacro %}


{% macro retention_days() -%}
    {%- set days = var('slotbook_retention_days', none) -%}
    {%- if days is none and execute -%}
        {#- dbt hides a package's vars from the models of a project that installs it. -#}
        {%- set days = graph.nodes['model.slotbook.current_scope'].config.meta.retention_days -%}
    {%- endif -%}
    {%- if execute and days | int(-1) < 0 -%}
        {%- do exceptions.raise_compiler_error("slotbook_retention_days is '" ~ days ~ "'. Write a number of days.") -%}
    {%- endif -%}
    coalesce({{ slotbook.session_value('slotbook_retention_days', 'bigint') }}, {{ days | int }})
{%- endmacro %}


{% macro bigquery_retention_days() -%}
    {{ return(180) }}
{%- endmacro %}


{% macro is_retained(time) -%}
    {{ time }} >= {{ slotbook.clock() }} - {{ slotbook.retention_days() }} * interval '1' day
{%- endmacro %}


{% macro pinned(name) %}
    {% if not slotbook.store_path() %}
        {{ return(slotbook.example_pins()[name]) }}
    {% elif execute %}
        {{ return(run_query('select max(' ~ name ~ ') from ' ~ slotbook.file_manifest())[0][0]) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}
