{{ config(materialized=slotbook.answer_materialization()) }}

-- The ledger by owner, in the chargeback's dimensions, before the rule for unused slots.
with

named_jobs as (
    select distinct {{ slotbook.job_key('region', 'project_id', 'job_id') }} as job_key
    from {{ ref('billed_costs') }}
    where job_id is not null
),

dating as (
    select bool_or({{ slotbook.is_dated_rule() }}) as has_dated_rules
    from {{ ref('int_owner_patterns') }}
),

charges as (
    select
        charges.*,
        named_jobs.job_key is not null as is_named,
        placed.folder_numbers,
        cast(null as string) as dataset_id
    from {{ ref('int_ledger') }} as charges
    left join named_jobs on charges.job_key = named_jobs.job_key
    left join {{ ref('int_placed_jobs') }} as placed
        on charges.job_key = placed.job_key
            and ({{ slotbook.is_charged_by('folder') }} or {{ slotbook.is_charged_by('owner') }})
),

grouped as (
    select
        -- Days that the period, the invoice and the owners' rules treat alike are one row, dated by the first of them.
        min(charges.billing_date) as billing_date,
        {{ slotbook.is_in_period('billing_date') }} as is_chosen,
        date_trunc('month', billing_date) as month_start,
        case when {{ slotbook.is_charged_by('owner') }} and has_dated_rules then billing_date end as ruled_date,
        region,
        project_id,
        pricing_model,
        edition,
        {{ slotbook.reservation_in_one_case('reservation_id') }} as reservation,
        is_idle,
        is_spark,
        is_named,
        coalesce(estimate_reason = 'children_not_loaded', false) as is_script_remainder,
        {{ slotbook.chosen_dimensions() }},
        sum(used_nanos) as used_nanos,
        sum(cost_nanos - used_nanos) as unused_nanos,
        sum(case when is_estimated then used_nanos else 0 end) as estimated_used_nanos,
        sum(case when is_estimated then cost_nanos - used_nanos else 0 end) as estimated_unused_nanos,
        sum(case when reservation_id is not null and cost_nanos is not null then slot_ms end) as reserved_slot_ms,
        count(*) filter (where is_last_row) as job_count,
        count(*) filter (where is_last_row and unpriced_reason is not null) as unpriced_job_count,
        sum(slot_ms) as slot_ms,
        sum(billed_bytes) as billed_bytes
    from charges
    cross join {{ slotbook.fields_in_use() }}
    cross join dating
    group by all
)

select
    {{ slotbook.all_columns_except([
        'by_value', 'sub_by_value', 'traits', 'team', 'is_chosen', 'month_start', 'ruled_date',
    ]) }},
    {{ slotbook.chosen_owners() }}
from {{ slotbook.with_team('grouped') }} as owned
