{{ config(materialized=slotbook.answer_materialization()) }}

{%- set owner = slotbook.text_setting('slotbook_owner', none) %}

-- The ledger up to the judged day. With slotbook_owner set, only what that owner used.
select
    {{ slotbook.day_number('billing_date') }} as day_number,
    region,
    project_id,
    {{ slotbook.reservation_in_one_case('reservation_id') }} as reservation_id,
    user_email,
    query_hash,
    dbt_model,
    target_table,
    -- A hash of the text changes with each literal, so it comes after the names that do not.
    coalesce(
        case when not {{ slotbook.is_hash_of_text('query_hash') }} then query_hash end,
        dbt_model, target_table, query_hash, user_email, ''
    ) as query_key,
    coalesce(
        'dbt model ' || dbt_model, 'writes to ' || target_table, 'query ' || query_hash, 'jobs of ' || user_email,
        'jobs of an unknown user'
    ) as query_name,
    cast(coalesce(case when {{ owner }} is null then cost_nanos else used_nanos end, 0) as bigint) as cost_nanos,
    cast(coalesce(used_nanos, 0) as bigint) as used_nanos,
    job_count,
    unpriced_job_count,
    coalesce(estimate_reason = 'held_slots_unknown', false) as has_estimated_slots,
    job_key,
    job_id
from {{ ref('int_owner_work') }}
where billing_date <= {{ slotbook.date_of_day(slotbook.judged_day()) }} and ({{ owner }} is null or not is_idle)
