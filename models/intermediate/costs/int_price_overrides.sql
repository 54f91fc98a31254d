{{ config(materialized='table') }}

{%- set columns = {
    'region': 'string', 'sku': 'string', 'valid_from': 'date', 'price': 'decimal(38, 9)', 'source': 'string',
} %}

select
    {{ columns | join(', ') }},
    1 as precedence
from {{ slotbook.saved_price_overrides(columns) }} as saved

{% for override in slotbook.declared_price_overrides(ref('skus')) %}
    union all
    select
        {% for name, type in columns.items() -%}
            cast({{ slotbook.text_literal(override[name]) if override[name] else 'null' }} as {{ type }}) as {{ name }},
        {% endfor -%}
        2 as precedence
{% endfor %}
