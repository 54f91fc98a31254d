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


{% macro is_retained(time) -%}
    {%- set days = 'coalesce(%s, %s)' % (
        slotbook.session_value('slotbook_retention_days', 'bigint'), var('slotbook_retention_days', 180) | int
    ) -%}
    {{ time }} >= {{ slotbook.add_seconds(slotbook.clock(), '-86400 * ' ~ days) }}
{%- endmacro %}


{% macro pinned(name) %}
    {% if not slotbook.store_path() %}
        {{ return(slotbook.example_pins()[name]) }}
    {% elif execute %}
        {{ return(run_query('select max(' ~ name ~ ') from ' ~ slotbook.file_manifest())[0][0]) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}
