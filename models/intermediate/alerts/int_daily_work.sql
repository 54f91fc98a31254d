{{ config(materialized=slotbook.ledger_materialization()) }}

{%- set owner = slotbook.text_setting('slotbook_owner', none) %}

-- The ledger up to the judged day, by query. With slotbook_owner set, only what that owner used.
with

charges as (
    select
        ledger.*,
        placed.folder_numbers,
        cast(null as string) as dataset_id,
        {{ slotbook.day_number('ledger.billing_date') }} as day_number
    from {{ ref('int_charges') }} as ledger
    left join {{ ref('int_placed_jobs') }} as placed on ledger.job_key = placed.job_key and {{ owner }} is not null
),

grouped as (
    select
        day_number,
        billing_date,
        region,
        project_id,
        {{ slotbook.reservation_in_one_case('reservation_id') }} as reservation_id,
        is_idle,
        user_email,
        query_hash,
        dbt_model,
        target_table,
        case when {{ owner }} is not null then {{ slotbook.dimension_value(slotbook.chargeback_by()) }} end as by_value,
        case when {{ owner }} is not null then {{ slotbook.traits() }} end as traits,
        sum(cost_nanos) as cost_nanos,
        sum(used_nanos) as used_nanos,
        count(*) filter (where is_last_row) as job_count,
        count(*) filter (where is_last_row and unpriced_reason is not null) as unpriced_job_count,
        coalesce(max(estimate_reason = 'held_slots_unknown'), false) as has_estimated_slots,
        max(used_nanos) as costliest_job_nanos,
        max_by(job_id, (coalesce(used_nanos, 0), job_key)) as costliest_job_id
    from charges
    cross join {{ slotbook.fields_in_use() }}
    where day_number <= {{ slotbook.judged_day() }}
    group by all
),

owned as (
    select
        *,
        {{ slotbook.chosen_owner() }} as owner
    from {{ slotbook.with_team('grouped') }} as with_teams
)

select
    day_number,
    region,
    project_id,
    reservation_id,
    user_email,
    query_hash,
    dbt_model,
    -- A hash of the text changes with each literal, so it comes after the names that do not.
    coalesce(
        case when left(query_hash, 5) != 'text:' then query_hash end,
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
    has_estimated_slots,
    coalesce(costliest_job_nanos, 0) as costliest_job_nanos,
    costliest_job_id
from owned
where {{ owner }} is null or (owner = {{ owner }} and not is_idle)
