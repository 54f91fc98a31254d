-- The work that can have a row in the ledger on a day that is not settled.
with

-- These let the engine skip most of the history unread. They leave a day on each side for the time zone.
bounds as (
    select
        coalesce(
            cast(coalesce(min(billing_date) filter (where not is_settled) - 1, max(billing_date)) as timestamp),
            {{ slotbook.beginning_of_time() }}
        ) as first_time,
        coalesce(
            cast(max(billing_date) filter (where not is_settled) + 2 as timestamp), {{ slotbook.end_of_time() }}
        ) as last_time
    from {{ ref('int_ledger_days') }}
)

select * from {{ ref('int_job_work') }}
where timeline_to >= (select bounds.first_time from bounds) and timeline_from < (select bounds.last_time from bounds)
    and (
        billing_date not in ({{ slotbook.settled_days() }})
        -- A job is charged on the day of its hour, which in some time zones begins on the day before.
        or billing_date - 1 not in ({{ slotbook.settled_days() }})
        or date_trunc('hour', timeline_from) != date_trunc('hour', timeline_to)
    )
