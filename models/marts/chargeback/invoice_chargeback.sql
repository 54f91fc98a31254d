-- Each charge stays with the job, dataset or project that the bill names, unless it has a pool with something in it.
-- A pool is the part of slotbook's own costs for that month by which the charge is shared.
with

in_pools as (
    select
        *,
        explode(case
            when is_spark then {{ slotbook.array_of(["'spark/' || project_id"]) }}
            when pricing_model = 'capacity'
                then {{ slotbook.array_of(["'slots/' || region || '/' || edition", "'slots/' || region", "'slots'"]) }}
            else {{ slotbook.array_of([
                "'on_demand/' || project_id || '/' || region",
                "'on_demand/' || project_id",
                "'on_demand'",
                "case when is_script_remainder then 'scripts/' || project_id end",
            ]) }}
        end) as pool_key
    from {{ ref('int_owner_shares') }}
    where period != 'chosen' and cost_nanos > 0
),

weights as (
    select
        period as invoice_month,
        pool_key,
        owner,
        sub_owner,
        cast(sum(cost_nanos) as bigint) as weight,
        1 - cast(sum(used_nanos) as double) / sum(cost_nanos) as unused_fraction
    from in_pools
    where pool_key is not null
    group by all
),

members as (
    select
        *,
        {{ slotbook.running_fractions('weight', 'invoice_month, pool_key', 'owner, sub_owner') }},
        sum(weight) over (partition by invoice_month, pool_key) as pool_nanos
    from weights
),

pools as (
    select
        invoice_month,
        array_agg(distinct pool_key) as pool_keys
    from weights
    group by invoice_month
),

-- Slots go to those who ran in that region and edition, whichever project paid. A region is never charged for another.
wanted as (
    select
        *,
        case
            when pool = 'slots' and region is null then {{ slotbook.array_of(["'slots'"]) }}
            when pool = 'slots'
                then {{ slotbook.array_of(["'slots/' || region || '/' || edition", "'slots/' || region"]) }}
            -- A cost table can be saved without its project column.
            when pool = 'on_demand' and count(project_id) over (partition by invoice_month, category) = 0
                then {{ slotbook.array_of(["'on_demand'"]) }}
            when pool = 'on_demand' and region is not null
                then {{ slotbook.array_of(["'on_demand/' || project_id || '/' || region"]) }}
            else {{ slotbook.array_of(["pool || '/' || project_id"]) }}
        end as wanted_keys
    from {{ ref('int_invoice_charges') }}
),

routed as (
    select
        wanted.*,
        try_element_at(filter(
            wanted.wanted_keys, {{ slotbook.each('pool_key') }} array_contains(pools.pool_keys, pool_key)
        ), 1) as pool_key
    from wanted
    left join pools on wanted.invoice_month = pools.invoice_month
),

charges as (
    select
        invoice_month,
        currency,
        category,
        pool_key,
        case when pool_key is null then case when pool = 'slots' then '(unallocated)' else owner end end as owner,
        case
            when pool_key is null and sub_owner is not null
                then case when pool = 'slots' then '(unallocated)' else sub_owner end
        end as sub_owner,
        pool_key is not null or is_shared as is_shared,
        pool_key is null and (pool is not null or is_unloaded_job) as is_unmatched,
        {{ slotbook.invoice_total('gross_cost') }} as gross_cost,
        {{ slotbook.invoice_total('credits') }} as credits
    from routed
    group by all
),

shares as (
    select
        charges.invoice_month,
        charges.currency,
        charges.category,
        coalesce(members.owner, charges.owner) as owner,
        coalesce(members.sub_owner, charges.sub_owner) as sub_owner,
        charges.is_shared,
        charges.is_unmatched,
        -- A discount only lowers a charge, so one far above slotbook's own cost pays for work that was not loaded.
        coalesce(charges.gross_cost > 1.25e-9 * members.pool_nanos * currencies.conversion_rate, false) as is_doubtful,
        coalesce(members.unused_fraction, 0) as unused_fraction,
        {{ slotbook.exact_share('charges.gross_cost + charges.credits') }} as cost,
        {{ slotbook.exact_share('charges.credits') }} as credits
    from charges
    left join members on charges.invoice_month = members.invoice_month and charges.pool_key = members.pool_key
    left join {{ ref('int_invoice_currencies') }} as currencies
        on charges.invoice_month = currencies.invoice_month and charges.currency = currencies.currency
),

totals as (
    select
        invoice_month,
        owner,
        sub_owner,
        currency,
        {{ slotbook.invoice_total('cost') }} as cost,
        {{ slotbook.invoice_total('cost', "category = 'on_demand'") }} as on_demand_cost,
        {{ slotbook.invoice_total('cost', "category = 'slots'") }} as slots_cost,
        {{ slotbook.invoice_total('cost', "category = 'storage'") }} as storage_cost,
        {{ slotbook.invoice_total('cost', "category not in ('on_demand', 'slots', 'storage')") }} as other_cost,
        {{ slotbook.invoice_total('credits') }} as credits,
        {{ slotbook.invoice_total(slotbook.scaled('cost', 'unused_fraction')) }} as unused_cost,
        {{ slotbook.invoice_total('cost', 'is_shared') }} as shared_cost,
        {{ slotbook.invoice_total('cost', 'is_doubtful') }} as doubtful_cost,
        {{ slotbook.invoice_total('cost', 'is_unmatched') }} as unmatched_cost
    from shares
    group by invoice_month, owner, sub_owner, currency
),

-- Rounded one by one, the rows would miss the invoice by cents. So those nearest to the next cent get the odd ones.
in_cents as (
    select
        *,
        {{ slotbook.invoice_amount('floor(cost * 100) * 0.01') }} as cut_cost
    from totals
),

odd_cents as (
    select
        *,
        round({{ slotbook.invoice_total('cost', window='invoice') }}, 2)
        - {{ slotbook.invoice_total('cut_cost', window='invoice') }}
        >= 0.01 * row_number() over (
            partition by invoice_month, currency order by cost - cut_cost desc, owner asc, sub_owner asc
        ) as has_odd_cent
    from in_cents
    window invoice as (partition by invoice_month, currency)
)

select
    totals.{{ slotbook.all_columns_except(['cut_cost', 'has_odd_cent']) }},
    {{ slotbook.percent_of('cost', 'sum(cost) over (partition by invoice_month, currency)') }} as percent,
    {{ slotbook.folder_name_of('totals.owner', slotbook.chargeback_by()) }} as owner_name,
    {{ slotbook.folder_name_of('totals.sub_owner', slotbook.chargeback_sub_by()) }} as sub_owner_name,
    cast(cut_cost + case when has_odd_cent then 0.01 else 0 end as decimal(28, 2)) as rounded_cost
from odd_cents as totals
