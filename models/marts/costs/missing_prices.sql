with

regions as (
    select distinct region from {{ ref('int_project_regions') }}
)

select
    regions.region,
    skus.sku,
    {{ slotbook.missing_price_message('regions.region', 'skus.sku', 'skus.unit') }} as message
from regions
cross join {{ ref('skus') }} as skus
anti join {{ ref('prices') }} as prices on regions.region = prices.region and skus.sku = prices.sku
where skus.is_on_sale and skus.unit != 'GiB-month'
