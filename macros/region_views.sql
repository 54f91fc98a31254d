{% macro region_view(mart, region) -%}
    select {{ slotbook.all_columns_except(['region']) }} from {{ mart }}
    where region = {{ slotbook.text_literal(region) }}
{%- endmacro %}


{% macro create_region_views() %}
    {% if execute and flags.WHICH in ['run', 'build'] %}
        {% set marts = slotbook.marts_by_view() %}
        {% for region in slotbook.regions_in_the_data() if marts %}
            {% set schema = 'region_' ~ modules.re.sub('[^a-z0-9]', '_', region) %}
            {% for view, mart in marts.items() if not adapter.get_relation(target.database, schema, view) %}
                {% do run_query('create schema if not exists ' ~ schema) if loop.first %}
                {% do run_query(
                    'create view if not exists ' ~ schema ~ '.' ~ view ~ ' as ' ~ slotbook.region_view(mart, region)
                ) %}
            {% endfor %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{% macro marts_by_view() %}
    {% set marts = {} %}
    {% set views = slotbook.built_relation('seed', 'information_schema_views') %}
    {% for view, name in (run_query('select lower(view_name), mart from ' ~ views) if views else []) %}
        {% set mart = slotbook.built_relation('model', name) %}
        {% do marts.update({view: mart}) if mart %}
    {% endfor %}
    {{ return(marts) }}
{% endmacro %}


{% macro regions_in_the_data() %}
    {% set listings = [] %}
    {% for name in ['int_project_regions', 'admin_projects', 'int_storage_sightings'] %}
        {% set table = slotbook.built_relation('model', name) %}
        {% do listings.append('select distinct region from ' ~ table) if table %}
    {% endfor %}
    {{ return(run_query(listings | join(' union ')).columns[0].values() if listings else []) }}
{% endmacro %}


{% macro built_relation(kind, name) %}
    {% set node = graph.nodes.get(kind ~ '.slotbook.' ~ name) %}
    {{ return(node and adapter.get_relation(node.database, node.schema, node.alias)) }}
{% endmacro %}
