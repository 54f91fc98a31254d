{{ config(materialized=slotbook.answer_materialization()) }}

-- Why the bill has more or fewer bytes than the loaded jobs. A cause explains no more than it can account for.
with

matches as (
    select
        matches.*,
        {{ slotbook.is_of_another_month('matches') }} as is_late,
        {{ slotbook.is_provisional('matches.billing_date', 'currencies.provisional_from') }} as is_provisional
    from {{ ref('int_on_demand_matches') }} as matches
    inner join {{ ref('int_invoice_currencies') }} as currencies
        on matches.invoice_month = currencies.invoice_month and matches.currency = currencies.currency
),

in_context as (
    select
        *,
        {{ slotbook.invoice_total('usage_gap', 'is_late', 'same_work') }} as billed_later,
        {{ slotbook.invoice_total('corrected_cost', 'is_late', 'same_work') }} as corrected_later,
        {{ slotbook.invoice_total('estimate + usage_gap', window='same_work') }} - recorded_cost as overbilled,
        abs(sum(case when job_id is null and not is_late then usage_gap else 0 end) over project_month)
        <= sum(case when job_id is null then usage_tolerance else 0 end) over project_month as is_month_even,
        bool_or(is_unloaded_statement) over project_month as has_unloaded_statements
    from matches
    window
        same_work as (partition by currency, region, project_id, job_id, billing_date),
        project_month as (partition by invoice_month, currency, project_id)
),

judged as (
    select
        *,
        case
            when usage_gap = 0 then null
            {{ slotbook.causes_of_timing() }}
            when job_id is null and is_month_even then 'on_another_day'
            when usage_gap > 0
                then case
                        when is_unloaded_statement then 'script_statements'
                        when not is_loaded then case when job_id is null then 'no_jobs_loaded' else 'job_not_loaded' end
                        when unpriced_reason is not null and job_id is not null then 'unpriced_job'
                        when unpriced_reason is not null then 'day_with_unpriced_jobs'
                        when job_id is null then 'more_bytes_than_loaded'
                    end
            when estimate_reason = 'children_not_loaded' and has_unloaded_statements then 'script_statements'
            when is_provisional and (job_id is null or not is_billed) then 'provisional_day'
            when not is_billed and estimate > doubtful_estimate then 'no_bill_row'
            -- Such estimates are upper ones, so they explain only a lower bill.
            when estimate_reason is not null then 'estimated_job'
        end as cause
    from in_context
)

select
    invoice_month,
    currency,
    'on_demand' as category,
    region,
    project_id,
    job_id,
    billing_date,
    estimate,
    usage_gap,
    cause,
    case
        when cause is null then 0
        when cause = 'usage_of_another_month' and usage_gap > 0 and overbilled > usage_tolerance
            then greatest({{ slotbook.invoice_amount('usage_gap - overbilled') }}, 0)
        {{ slotbook.gaps_of_timing() }}
        when cause = 'estimated_job' then greatest(usage_gap, -doubtful_estimate)
        else usage_gap
    end as explained_gap,
    free_cost,
    {{ slotbook.invoice_amount(0) }} as commitment_fee,
    gross_cost,
    price_tolerance
from judged
