{{ config(materialized='ephemeral') }}

with retained as (
    select * from {{ ref('int_storage_usage') }}
    where {{ slotbook.is_usage_retained('usage_date') }} and usage_date <= {{ slotbook.billing_date(slotbook.clock()) }}
)

{{ slotbook.placed_storage('retained', slotbook.midday('stored.usage_date')) }}
