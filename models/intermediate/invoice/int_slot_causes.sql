{{ config(materialized=slotbook.answer_materialization()) }}

-- Why the bill has more or fewer slots than the ledger. A cause explains no more than it can account for.
with

-- The ledger prices a commitment by the hour. Google bills 730 hours in every month, however long it is.
matches as (
    select
        matches.*,
        case
            when matches.is_commitment and matches.is_billed
                and abs(matches.gross_cost - matches.estimate) > matches.usage_tolerance
                then {{ slotbook.as_flat_fee('matches.estimate', 'matches.invoice_month') }}
            else matches.estimate
        end as expected,
        {{ slotbook.as_flat_fee('matches.usage_cost', 'matches.invoice_month') }} as flat_usage_cost,
        {{ slotbook.is_of_another_month('matches') }} as is_late,
        {{ slotbook.is_provisional('matches.billing_date', 'currencies.provisional_from') }} as is_provisional
    from {{ ref('int_slot_matches') }} as matches
    inner join {{ ref('int_invoice_currencies') }} as currencies
        on matches.invoice_month = currencies.invoice_month and matches.currency = currencies.currency
),

compared as (
    select
        *,
        case
            when is_billed and abs(usage_cost - expected) <= usage_tolerance then 0
            when is_billed and (is_commitment or not has_usage) and usage_tolerance >= least(
                    abs(gross_cost - expected), abs(list_cost - expected), abs(usage_cost - estimate)
                ) then 0
            -- Part of a month, billed by its real hours at the flat rate.
            when is_commitment
                and usage_tolerance >= least(abs(gross_cost - flat_usage_cost), abs(list_cost - flat_usage_cost))
                then {{ slotbook.invoice_amount('flat_usage_cost - expected') }}
            else {{ slotbook.invoice_amount('usage_cost - expected') }}
        end as usage_gap
    from matches
),

in_context as (
    select
        *,
        {{ slotbook.invoice_total('usage_gap', 'is_late', 'same_work') }} as billed_later,
        {{ slotbook.invoice_total('corrected_cost', 'is_late', 'same_work') }} as corrected_later,
        abs(sum(case when is_late then 0 else usage_gap end) over same_kind) <= sum(usage_tolerance) over same_kind
            as is_month_even,
        {{ slotbook.invoice_total('estimate', 'is_commitment', 'region_month') }} = 0
        and bool_or(is_commitment and is_billed and not is_late) over region_month as lacks_commitments,
        -- What is left of the billed commitments, at the hourly price, after the days before this one.
        {{ slotbook.invoice_total('hourly_cost', 'is_commitment and not is_late', 'region_month') }}
        + {{ slotbook.invoice_total('usage_gap', 'usage_gap < 0 and not is_late', 'days_before') }} as committed_cost
    from compared
    window
        same_work as (partition by currency, region, is_commitment, billing_date),
        region_month as (partition by invoice_month, currency, region),
        same_kind as (partition by invoice_month, currency, region, is_commitment),
        days_before as (
            partition by invoice_month, currency, region, is_commitment order by billing_date
            rows between unbounded preceding and 1 preceding
        )
),

judged as (
    select
        *,
        case
            when usage_gap = 0 then null
            {{ slotbook.causes_of_timing() }}
            when is_month_even then 'on_another_day'
            when usage_gap > 0 and is_unpriced then 'unpriced_slots'
            -- Without its commitment, a baseline is priced as if it were paid by the hour.
            when lacks_commitments and (is_commitment or (usage_gap < 0 and committed_cost > 0))
                then 'commitments_not_loaded'
            when usage_gap < 0 and is_provisional then 'provisional_day'
            when not is_billed then 'no_bill_row'
            when usage_gap > 0 and is_lower_bound and not is_commitment then 'held_slots_unknown'
            when usage_gap > 0 and unrecorded_cost > 0 then 'hours_not_loaded'
            when doubtful_estimate > 0 and not is_commitment then 'estimated_slots'
        end as cause
    from in_context
)

select
    invoice_month,
    currency,
    'slots' as category,
    region,
    case when cause = 'hours_not_loaded' then unrecorded_project_id end as project_id,
    cast(null as string) as job_id,
    billing_date,
    estimate,
    usage_gap,
    cause,
    case
        when cause is null then 0
        {{ slotbook.gaps_of_timing() }}
        when cause = 'commitments_not_loaded' and not is_commitment then greatest(usage_gap, -committed_cost)
        when cause = 'hours_not_loaded' then least(usage_gap, unrecorded_cost)
        when cause = 'estimated_slots' then greatest(least(usage_gap, doubtful_estimate), -doubtful_estimate)
        else usage_gap
    end as explained_gap,
    {{ slotbook.invoice_amount(0) }} as free_cost,
    {{ slotbook.invoice_amount('expected - estimate') }} as commitment_fee,
    gross_cost,
    case when usage_gap = 0 then usage_tolerance else price_tolerance end as price_tolerance
from judged
