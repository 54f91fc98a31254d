{{ config(materialized=slotbook.answer_materialization()) }}

{#- Claims this close are a tie, or chance would split the runs of one query between two findings. #}
{% set tie = 0.01 %}

-- Gives each job to one finding, and prices what that finding would save on it.
with

ranked as (
    select
        claims.*,
        rules.precedence,
        claims.share >= {{ 1 - tie }} * max(claims.share) over (partition by claims.job_key, claims.kind) as is_largest
    from {{ ref('int_claims') }} as claims
    left join {{ ref('finding_rules') }} as rules on claims.finding = rules.finding
),

winners as (
    select * from ranked
    qualify row_number() over (
            partition by job_key
            order by share is null asc, kind = 'exact' desc, is_largest desc, precedence asc nulls last, finding asc
        ) = 1
),

-- A script's totals are its children's, and a cached result costs nothing.
plain_jobs as (
    select
        job_key,
        folder_numbers
    from {{ ref('int_placed_jobs') }}
    where {{ slotbook.is_not_script() }} and not coalesce(cache_hit, false)
),

charges as (
    select
        job_key,
        min(region) as region,
        min(project_id) as project_id,
        min(job_id) as job_id,
        min(creation_time) as creation_time,
        min(user_email) as user_email,
        min(query_hash) as query_hash,
        min(dbt_model) as dbt_model,
        min_by(labels, billing_date) as labels,
        max(billing_date) as billing_date,
        max(reservation_id) as reservation_id,
        cast(sum(cost_nanos) as bigint) as cost_nanos,
        cast(sum(used_nanos) as bigint) as used_nanos,
        cast(sum(slot_ms) as bigint) as slot_ms,
        bool_or(pricing_model = 'capacity' and not is_spark) as is_reserved,
        bool_or(estimate_reason is not distinct from 'held_slots_unknown') as has_unknown_slots,
        bool_or(is_estimated and pricing_model = 'on_demand') as has_upper_price
    from {{ ref('int_ledger') }}
    where {{ slotbook.is_in_period('billing_date') }} and job_key in (select winners.job_key from winners)
    group by job_key
),

priced as (
    select
        charges.*,
        winners.finding,
        winners.subject,
        winners.evidence,
        winners.fix,
        winners.share,
        -- With the slots held unknown, a baseline may take all that is freed.
        case when charges.has_unknown_slots or charges.has_upper_price then 'ceiling' else winners.kind end as kind,
        coalesce(charges.is_reserved and not charges.has_unknown_slots, false) as needs_replay,
        plain_jobs.folder_numbers,
        cast(null as string) as dataset_id,
        cast(round(charges.cost_nanos * least(winners.share, 1)) as bigint) as claimed_nanos
    from charges
    inner join winners on charges.job_key = winners.job_key
    inner join plain_jobs on charges.job_key = plain_jobs.job_key
    where coalesce(charges.cost_nanos, 1) > 0 or (charges.is_reserved and charges.slot_ms > 0)
),

described as (
    select
        priced.*,
        {{ slotbook.chosen_dimensions() }}
    from priced
    cross join {{ slotbook.fields_in_use() }}
)

select
    finding,
    subject,
    {{ slotbook.chosen_owner() }} as owner,
    kind,
    region,
    project_id,
    job_id,
    creation_time,
    billing_date,
    user_email,
    reservation_id,
    query_hash,
    share,
    evidence,
    fix,
    needs_replay,
    has_unknown_slots,
    cost_nanos,
    used_nanos,
    case when share is not null then claimed_nanos end as claimed_nanos,
    case
        when share is null then null
        when is_reserved then cast(round(slot_ms * least(share, 1)) as bigint)
        else 0
    end as freed_slot_ms
from {{ slotbook.with_team('described') }} as owned
