with

overrides as (
    select
        region,
        sku,
        coalesce(valid_from, cast({{ slotbook.beginning_of_time() }} as date)) as valid_from,
        price,
        source,
        true as is_override
    from {{ ref('int_price_overrides') }}
    qualify row_number() over (partition by region, sku, valid_from order by precedence) = 1
),

listed as (
    {%- for seed in ['list_prices', 'storage_prices'] %}
        select
            region,
            sku,
            valid_from,
            price,
            source
        from {{ ref(seed) }}
        {{ 'union all' if not loop.last }}
    {%- endfor %}
),

candidates as (
    select * from overrides
    union all
    select
        region,
        sku,
        -- The earliest price also covers the time before it.
        case
            when valid_from > min(valid_from) over (partition by region, sku) then valid_from
            else cast({{ slotbook.beginning_of_time() }} as date)
        end as valid_from,
        price,
        source,
        false as is_override
    from listed
),

-- A contract rate outlasts later changes of the list price.
in_force as (
    select * from candidates
    qualify is_override or not max(is_override) over (partition by region, sku order by valid_from)
)

select
    region,
    sku,
    case
        when valid_from > min(valid_from) over (partition by region, sku) then valid_from
        else cast({{ slotbook.beginning_of_time() }} as date)
    end as valid_from,
    coalesce(lead(valid_from) over (partition by region, sku order by valid_from), cast('9999-12-31' as date))
        as valid_to,
    price,
    skus.unit,
    is_override,
    source
from in_force
left join {{ ref('skus') }} as skus using (sku)
