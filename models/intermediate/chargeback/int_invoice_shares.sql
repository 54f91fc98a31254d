{{ config(materialized=slotbook.answer_materialization()) }}

{%- set charge = 'invoice_month, currency, usage_month, category, pool, project_id, region, edition, ' ~
    'deciding_labels, owner, sub_owner, is_unloaded_job, is_shared' %}

-- A charge with a pool is shared by slotbook's own costs in the month of its usage. What they cannot take stays.
with

totals as (
    select
        {{ charge }},
        cast(sum(billed_bytes) as bigint) as billed_bytes,
        {{ slotbook.invoice_total('gross_cost') }} as gross_cost,
        {{ slotbook.invoice_total('credits') }} as credits
    from {{ ref('int_invoice_charges') }}
    group by all
),

charges as (
    select
        *,
        row_number() over (order by {{ charge }}) as charge_number,
        -- Slots are shared whichever project paid, and a cost table can be saved without its project column.
        case
            when pool = 'slots' or count(project_id) over (partition by invoice_month, category) = 0 then ''
            else project_id
        end as pool_project,
        pool = 'on_demand' and coalesce(bool_or(deciding_labels != '') over same_pool, false) as goes_by_labels,
        array_agg(coalesce(region, '')) over same_pool as billed_regions,
        sum(billed_bytes) over same_pool as pool_bytes
    from totals
    window same_pool as (partition by invoice_month, usage_month, pool, project_id)
),

ledger as (
    select
        *,
        case when is_spark then 'spark' when pricing_model = 'capacity' then 'slots' else 'on_demand' end as pool,
        explode({{ slotbook.array_of(['project_id', "''"]) }}) as pool_project
    from {{ ref('int_owner_shares') }}
    where period != 'chosen' and cost_nanos > 0
),

-- Work of another region never pays. Of the rest, only that which fits the charge best does.
candidates as (
    select
        charges.charge_number,
        ledger.*,
        case when charges.edition = ledger.edition then 4 else 0 end
        + case when array_contains(charges.billed_regions, ledger.region) then 0 else 2 end
        + case when charges.billed_bytes != 0 and not ledger.is_named then 1 else 0 end as fit
    from charges
    inner join ledger
        on charges.usage_month = ledger.period and charges.pool_project = ledger.pool_project
            and replace(charges.pool, 'scripts', 'on_demand') = ledger.pool
    where coalesce(charges.region, ledger.region) = ledger.region
        and (charges.pool != 'scripts' or ledger.is_script_remainder)
        and (not charges.goes_by_labels or charges.deciding_labels = ledger.deciding_labels)
    qualify fit = max(fit) over (partition by charges.charge_number)
),

weights as (
    select
        charge_number,
        owner,
        sub_owner,
        cast(sum(cost_nanos) as bigint) as weight,
        sum(billed_bytes) as billed_bytes,
        1 - cast(sum(used_nanos) as double) / sum(cost_nanos) as unused_fraction
    from candidates
    group by all
),

members as (
    select
        *,
        {{ slotbook.running_fractions('weight', 'charge_number', 'owner, sub_owner') }},
        sum(billed_bytes) over (partition by charge_number) as member_bytes
    from weights
),

-- Each charge has one part for every member, and one that stays.
parts as (
    select
        charges.*,
        part.stays,
        members.owner as member,
        members.sub_owner as sub_member,
        members.unused_fraction,
        members.fraction_before as member_before,
        members.fraction_after as member_after,
        case
            when members.owner is null then 0
            -- Loaded scripts stand for no more statements than their own bytes.
            when charges.pool = 'scripts' and charges.pool_bytes > members.member_bytes
                then cast(members.member_bytes as double) / charges.pool_bytes
            else 1
        end as covered
    from charges
    left join members on charges.charge_number = members.charge_number
    cross join (values (true), (false)) as part (stays)
    qualify case
            when part.stays
                then row_number() over (partition by charges.charge_number, part.stays order by members.owner) = 1
            else members.owner is not null
        end
),

bounded as (
    select
        *,
        case when stays then covered else covered * member_before end as fraction_before,
        case when stays then 1 else covered * member_after end as fraction_after
    from parts
    where not stays or covered < 1
)

select
    invoice_month,
    currency,
    category,
    case when not stays then member when pool = 'slots' then '(unallocated)' else owner end as owner,
    case
        when not stays then sub_member
        when pool = 'slots' and sub_owner is not null then '(unallocated)'
        else sub_owner
    end as sub_owner,
    not stays or is_shared as is_shared,
    stays and (pool is not null or is_unloaded_job) as is_unmatched,
    case when stays then 0 else unused_fraction end as unused_fraction,
    {{ slotbook.exact_share('gross_cost + credits') }} as cost,
    {{ slotbook.exact_share('credits') }} as credits
from bounded
