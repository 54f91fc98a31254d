{{ config(materialized=slotbook.answer_materialization()) }}

{#- Among which rows, and in which order, allocate() shares an amount out. #}
{% set reservation_period = 'period, region, reservation' %}
{% set in_order = 'owner, sub_owner, edition, project_id, pricing_model, ' ~
    'is_idle, is_spark, is_script_remainder, is_named, deciding_labels' %}

-- Who pays for slots that were held and not used. The ledger gives them to whoever ran in the same hour.
with

in_periods as (
    select
        *,
        explode({{ slotbook.array_of([
            "case when " ~ slotbook.is_in_period('billing_date') ~ " then 'chosen' end",
            slotbook.invoice_month_of('billing_date'),
        ]) }}) as period
    from {{ ref('int_owner_costs') }}
),

totals as (
    select
        period,
        owner,
        sub_owner,
        region,
        reservation,
        edition,
        project_id,
        pricing_model,
        is_idle,
        is_spark,
        is_script_remainder,
        is_named,
        deciding_labels,
        cast(sum(used_nanos) as bigint) as used_nanos,
        cast(sum(unused_nanos) as bigint) as unused_nanos,
        cast(sum(estimated_used_nanos) as bigint) as estimated_used_nanos,
        cast(sum(estimated_unused_nanos) as bigint) as estimated_unused_nanos,
        cast(coalesce(sum(reserved_slot_ms), 0) as bigint) as reserved_slot_ms,
        cast(sum(job_count) as bigint) as job_count,
        cast(sum(unpriced_job_count) as bigint) as unpriced_job_count,
        cast(sum(slot_ms) as bigint) as slot_ms,
        cast(sum(billed_bytes) as bigint) as billed_bytes
    from in_periods
    where period is not null
    group by all
),

pooled as (
    select
        *,
        cast(sum(unused_nanos) over pool as bigint) as pool_nanos,
        cast(sum(estimated_unused_nanos) over pool as bigint) as pool_estimated_nanos,
        {{ slotbook.unused_rule() }} = 'period' and sum(reserved_slot_ms) over pool > 0 and unused_nanos is not null
            as is_shared_anew
    from totals
    window pool as (partition by {{ reservation_period }})
),

-- PERIOD: all of a reservation's unused slots, idle hours too, go to those who used it at any time, by slot time.
shared as (
    select
        *,
        case
            when is_shared_anew
                then {{ slotbook.allocate('pool_nanos', 'reserved_slot_ms', reservation_period, in_order) }}
            else unused_nanos
        end as owed_nanos,
        case
            when is_shared_anew
                then {{ slotbook.allocate('pool_estimated_nanos', 'reserved_slot_ms', reservation_period, in_order) }}
            else estimated_unused_nanos
        end as owed_estimated_nanos
    from pooled
),

-- APART: the unused part of each row is a row of its own, which nobody owns.
parts as (
    select
        shared.*,
        part.is_use,
        case
            when {{ slotbook.unused_rule() }} = 'apart' and not part.is_use then '(unused)'
            when shared.is_idle then '(idle)'
        end as nobody
    from shared
    cross join (values (true), (false)) as part (is_use)
    where case
            when part.is_use then not shared.is_idle
            when shared.is_idle then not shared.is_shared_anew
            else shared.owed_nanos != 0
        end
)

select
    period,
    coalesce(nobody, owner) as owner,
    -- Nobody pays for these, but a second dimension can still tell where they are.
    case
        when nobody is null or sub_owner is null then sub_owner
        when {{ slotbook.chargeback_sub_by() }} = 'reservation' then coalesce(reservation, nobody)
        else nobody
    end as sub_owner,
    region,
    edition,
    project_id,
    pricing_model,
    is_spark,
    is_script_remainder,
    is_named,
    deciding_labels,
    case when is_use then used_nanos else owed_nanos end as cost_nanos,
    case when is_use then used_nanos else 0 * owed_nanos end as used_nanos,
    case when is_use then estimated_used_nanos else owed_estimated_nanos end as estimated_nanos,
    case when is_use then job_count else 0 end as job_count,
    case when is_use then unpriced_job_count else 0 end as unpriced_job_count,
    case when is_use or nobody = '(idle)' then slot_ms end as slot_ms,
    case when is_use or nobody = '(idle)' then billed_bytes end as billed_bytes
from parts
