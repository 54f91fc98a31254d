{{ config(materialized='table') }}

{%- set columns = {
    'line': 'bigint', 'owner': 'string', 'field': 'string', 'pattern': 'string',
    'valid_from': 'date', 'valid_to': 'date',
} %}

select {{ columns | join(', ') }}
from {{ slotbook.saved_owner_rules(columns) }} as saved
