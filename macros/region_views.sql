{% macro region_view(mart, region) -%}
    select {{ slotbook.all_columns_except(['region']) }} from {{ mart }}
    where region = {{ slotbook.text_literal(region) }}
{%- endmacro %}


{% macro view_family() %}
    {% set family = {} %}
    {% for suffix in ['', '_by_project', '_by_user', '_by_folder', '_by_organization'] %}
        {% do family.update({'jobs' ~ suffix: 'jobs' ~ suffix, 'jobs_timeline' ~ suffix: 'jobs_timeline' ~ suffix}) %}
    {% endfor %}
    {% for mart in [
        'reservations', 'reservations_timeline', 'reservation_changes', 'assignments', 'assignment_changes',
        'capacity_commitments', 'capacity_commitment_changes',
    ] %}
        {% do family.update({mart: mart, mart ~ '_by_project': mart}) %}
    {% endfor %}
    {{ return(family) }}
{% endmacro %}


{% macro create_region_views() %}
    {% if execute and flags.WHICH in ['run', 'build'] %}
        {% for region in slotbook.regions_in_the_data() %}
            {% do slotbook.create_views_of_region(region) %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{% macro regions_in_the_data() %}
    {% set listings = [] %}
    {% for name in ['int_project_regions', 'int_reservation_changes', 'int_reservation_minutes'] %}
        {% set table = slotbook.built_model(name) %}
        {% do listings.append('select distinct region from ' ~ table) if table %}
    {% endfor %}
    {{ return(run_query(listings | join(' union ')).columns[0].values() if listings else []) }}
{% endmacro %}


{% macro create_views_of_region(region) %}
    {% set schema = 'region_' ~ modules.re.sub('[^a-z0-9]', '_', region) %}
    {% set family = slotbook.view_family() %}
    {% set last_view = family | last %}
    {% if not adapter.get_relation(target.database, schema, last_view) %}
        {% set marts = {} %}
        {% for mart in family.values() | unique %}
            {% do marts.update({mart: slotbook.built_model(mart)}) %}
        {% endfor %}
        {% if marts.values() | reject | list == [] %}
            {% do run_query('create schema if not exists ' ~ schema) %}
            {% for view, mart in family.items() %}
                {% do run_query(
                    'create view if not exists %s.%s as %s' % (schema, view, slotbook.region_view(marts[mart], region))
                ) %}
            {% endfor %}
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro built_model(name) %}
    {% set node = graph.nodes.get('model.slotbook.' ~ name) %}
    {{ return(node and adapter.get_relation(node.database, node.schema, node.alias)) }}
{% endmacro %}
