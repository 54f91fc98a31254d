with

commitments as (
    select
        *,
        coalesce(commitment_end_time, known_end_time) as term_end,
        {{ slotbook.priced_plan('changes') }} as priced_plan,
        -- Google counts a term in days, whatever the calendar.
        case
            when upper(renewal_plan) like 'ANNUAL%' then 365
            when upper(renewal_plan) = 'THREE_YEAR' then 1095
        end * cast(86400000 as bigint) as renewal_ms
    from {{ ref('int_commitment_changes') }} as changes
    where {{ slotbook.is_current_state() }} and coalesce(state, 'ACTIVE') = 'ACTIVE' and slot_count > 0
        and not coalesce({{ slotbook.lapse_time('changes') }} <= {{ slotbook.clock() }}, false)
),

renewed as (
    select
        *,
        case
            when term_end > {{ slotbook.clock() }} then term_end
            -- After their first term, these can be deleted at any time.
            when term_end is not null and regexp_like(priced_plan, '^(flex|monthly)') then {{ slotbook.clock() }}
            when upper(renewal_plan) like 'FLEX%' and term_end is not null then {{ slotbook.clock() }}
            when upper(renewal_plan) like 'MONTHLY%' and term_end is not null
                then greatest(term_end + interval '30' day, {{ slotbook.clock() }})
            else timestamp_millis(
                    unix_millis(term_end)
                    + renewal_ms * (div({{ slotbook.millis_between('term_end', slotbook.clock()) }}, renewal_ms) + 1)
                )
        end as paid_until_time
    from commitments
)

select
    region,
    project_id as admin_project_id,
    capacity_commitment_id,
    {{ slotbook.edition_sku('edition') }} as edition,
    lower(commitment_plan) as commitment_plan,
    slot_count,
    {{ slotbook.billing_date('term_end') }} as term_end_date,
    {{ slotbook.edition_sku('edition') }} || '_' || priced_plan as sku,
    case when upper(renewal_plan) not like '%UNSPECIFIED' then lower(renewal_plan) end as renewal_plan,
    {{ slotbook.billing_date('paid_until_time') }} as paid_until
from renewed
