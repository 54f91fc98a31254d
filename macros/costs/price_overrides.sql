{% macro saved_price_overrides(columns) -%}
    {%- do source('store', 'price_overrides') -%}
    {%- set folder = slotbook.store_path() ~ '/price_overrides' -%}
    {%- if execute and slotbook.store_path() and slotbook.files_exist(folder, '*.parquet') -%}
        {{ slotbook.read_parquet_files(folder, '*.parquet') }}
    {%- else -%}
        {{ slotbook.no_rows(columns) }}
    {%- endif -%}
{%- endmacro %}


{% macro declared_price_overrides(skus) %}
    {% set entries = var('slotbook_price_overrides', []) %}
    {#- The seed is not there yet when dbt only parses or compiles, and then nothing is built from the entries. #}
    {% set can_check_skus = entries and execute and load_relation(skus) %}
    {% set known_skus = run_query('select sku from ' ~ skus).columns[0].values() if can_check_skus %}
    {% set patterns = {
        'region': '[a-z0-9-]+',
        'sku': known_skus | join('|') if can_check_skus else '[a-z_]+',
        'price': '[0-9]{1,6}([.][0-9]{1,9})?',
        'valid_from': '([0-9]{4}-[0-9]{2}-[0-9]{2})?',
    } %}
    {% set overrides = {} %}
    {% for entry in entries %}
        {% set problem = 'slotbook_price_overrides, entry ' ~ loop.index ~ ': ' %}
        {% if entry is not mapping or entry.keys() | reject('in', patterns) | list %}
            {% do exceptions.raise_compiler_error(
                problem ~ 'write it like {region: us, sku: on_demand, price: 5.5, valid_from: 2025-01-01}.'
            ) %}
        {% endif %}
        {% set override = {'source': 'slotbook_price_overrides'} %}
        {% for name, pattern in patterns.items() %}
            {% set value = entry.get(name, '') | string | lower %}
            {% if not modules.re.fullmatch(pattern, value) %}
                {% do exceptions.raise_compiler_error(problem ~ "'" ~ value ~ "' is not a valid " ~ name ~ '.') %}
            {% endif %}
            {% do override.update({name: value}) %}
        {% endfor %}
        {% set key = (override.region, override.sku, override.valid_from) %}
        {% if key in overrides %}
            {% do exceptions.raise_compiler_error(problem ~ 'an earlier entry has this region, sku and date.') %}
        {% endif %}
        {% do overrides.update({key: override}) %}
    {% endfor %}
    {{ return(overrides.values() | list) }}
{% endmacro %}
