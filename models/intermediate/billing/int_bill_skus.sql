{{ config(materialized='table') }}

with

skus as (
    select distinct
        sku_key,
        service,
        sku,
        feature,
        cost_type
    from {{ ref('int_bill_records') }}
),

matches as (
    select
        skus.sku_key,
        rules.category,
        nullif(rules.edition, '') as edition,
        nullif(rules.price_sku, '') as price_sku,
        rules.is_commitment,
        row_number() over (partition by skus.sku_key order by rules.priority) as match_number
    from skus
    left join {{ ref('sku_rules') }} as rules
        on
            lower(coalesce(skus.service, '')) like lower(coalesce(nullif(rules.service, ''), '%'))
            and lower(coalesce(skus.sku, '')) like lower(coalesce(nullif(rules.sku, ''), '%'))
            and lower(coalesce(skus.feature, '')) like lower(coalesce(nullif(rules.feature, ''), '%'))
            and skus.cost_type like lower(coalesce(nullif(rules.cost_type, ''), '%'))
)

select
    sku_key,
    coalesce(category, 'other') as category,
    edition,
    price_sku,
    coalesce(is_commitment, false) as is_commitment
from matches
where match_number = 1
