with doubts as (
    select
        billing_date,
        region,
        coalesce(unpriced_reason, estimate_reason) as reason,
        unpriced_reason is not null as is_unpriced,
        case when unpriced_reason = 'no_price' then billing_model end as unpriced_model,
        count(*) as table_count,
        sum(cost) as cost
    from {{ ref('storage_costs') }}
    where unpriced_reason is not null or is_estimated
    group by all
    union all
    select
        {{ slotbook.billing_date('snapshot_time') }} as billing_date,
        region,
        'vanished_tables' as reason,
        true as is_unpriced,
        null as unpriced_model,
        cast(sum(vanished_count) as bigint) as table_count,
        null as cost
    from {{ ref('int_storage_snapshots') }}
    where vanished_count > 0
    group by all
),

missing_prices as (
    select
        regions.region,
        case when skus.sku like '%logical%' then 'logical' else 'physical' end as unpriced_model,
        {{ slotbook.concat_in_order(
            slotbook.missing_price_message('regions.region', 'skus.sku', 'skus.unit'), 'skus.sku', ' '
        ) }} as message
    from (select distinct region from {{ ref('int_storage_sightings') }}) as regions
    cross join {{ ref('skus') }} as skus
    anti join {{ ref('prices') }} as prices on regions.region = prices.region and skus.sku = prices.sku
    where skus.unit = 'GiB-month'
    group by all
)

select
    doubts.billing_date,
    region,
    doubts.reason,
    doubts.is_unpriced,
    doubts.table_count,
    doubts.cost,
    case doubts.reason
        when 'no_price' then missing_prices.message
        when 'no_size'
            then 'The export lacks the size that is billed. Export it again with its logical and physical columns.'
        when 'clone_or_snapshot'
            then
                'TABLE_STORAGE shows clones and table snapshots at full size, but only their changes are billed. '
                || 'TABLE_STORAGE_USAGE_TIMELINE has those.'
        when 'vanished_tables'
            then
                'A snapshot lacks tables that the one before it had, and does not list them as deleted. If they '
                || 'were not dropped, its export was filtered: unload it, and load a whole one.'
        when 'logical_assumed'
            then
                'Sizes come from snapshots of TABLE_STORAGE, and logical billing is assumed. Load SCHEMATA_OPTIONS '
                || 'for the billing model, or TABLE_STORAGE_USAGE_TIMELINE for what was billed.'
        when 'few_columns'
            then
                'The export lacks some of the active, long-term and fail-safe columns, so a total counts as active '
                || 'and the rest as 0. Export it again with them.'
        when 'distant_snapshot'
            then
                'Sizes come from a snapshot of TABLE_STORAGE taken over 31 days before or after. If it was taken '
                || 'before it was loaded, date it with --valid-from.'
        when 'snapshot'
            then 'Sizes come from snapshots of TABLE_STORAGE. TABLE_STORAGE_USAGE_TIMELINE has what was billed.'
    end as message
from doubts
left join missing_prices using (region, unpriced_model)
