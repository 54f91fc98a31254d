{{ config(materialized=slotbook.answer_materialization()) }}

{%- set by = slotbook.chargeback_by() %}
{%- set owner = slotbook.text_setting('slotbook_owner', none) %}

{#- As a step of its own, DuckDB would copy every charge before it applied a reader's filter. #}
{%- set charges -%}
    (
        select
            ledger.*,
            folders.folder_numbers,
            cast(null as string) as dataset_id,
            -- Charges that no rule can tell apart are one kind.
            {{ slotbook.hash_of([
                "case when has_users then coalesce(user_email, '') end",
                "case when has_projects then coalesce(project_id, '') end",
                "case when has_reservations then coalesce(reservation_id, '') end",
                "case when has_dates then billing_date end",
                "folders.folder_numbers",
                "filter(labels, %s array_contains(fields_in_use, 'label:' || lower(label.key)))" % slotbook.each('label'),
            ]) }} as kind_key
        from {{ ref('int_ledger') }} as ledger
        cross join rules
        left join folders on ledger.job_key = folders.job_key
    )
{%- endset %}

-- The ledger with its owners. With slotbook_owner set, it has only that owner's charges.
with

rules as (
    select
        array_agg(distinct field) as fields_in_use,
        bool_or(field = 'user') as has_users,
        bool_or(field = 'project') as has_projects,
        bool_or(field like 'reservation%') as has_reservations,
        bool_or(field = 'folder') as has_folders,
        bool_or({{ slotbook.is_dated_rule() }}) as has_dates
    from {{ ref('int_owner_patterns') }}
),

folders as (
    select
        placed.job_key,
        placed.folder_numbers
    from {{ ref('int_placed_jobs') }} as placed
    cross join rules
    where {{ by }} = 'folder' or ({{ by }} = 'owner' and rules.has_folders)
),

kinds as (
    select
        kind_key,
        min(billing_date) as billing_date,
        min(user_email) as user_email,
        min(project_id) as project_id,
        min(reservation_id) as reservation_id,
        min(dataset_id) as dataset_id,
        any_value(folder_numbers) as folder_numbers,
        any_value(labels) as labels
    from {{ charges }} as charges
    group by kind_key
),

described as (
    select
        kind_key,
        billing_date,
        {{ slotbook.traits() }} as traits
    from kinds
    cross join rules
),

teams as (
    select
        kind_key,
        team
    from {{ slotbook.with_team('described') }} as by_team
),

named as (
    select
        charges.*,
        teams.team,
        {{ slotbook.dimension_value(by) }} as by_value,
        texts.job_key as sample_job_key
    from {{ charges }} as charges
    left join teams on charges.kind_key = teams.kind_key and {{ by }} = 'owner'
    left join (select job_key from {{ ref('job_texts') }}) as texts on charges.job_key = texts.job_key
),

owned as (
    select
        job_key,
        job_id,
        billing_date,
        region,
        pricing_model,
        is_idle,
        project_id,
        reservation_id,
        user_email,
        query_hash,
        dbt_model,
        target_table,
        error_reason,
        cost_nanos,
        used_nanos,
        case when is_estimated then cost_nanos else 0 end as estimated_nanos,
        estimate_reason,
        case when is_last_row then 1 else 0 end as job_count,
        case when is_last_row and unpriced_reason is not null then 1 else 0 end as unpriced_job_count,
        slot_ms,
        billed_bytes,
        sample_job_key,
        {{ slotbook.owner_or_nobody(slotbook.chosen_owner()) }} as owner
    from named
)

select * from owned
where {{ owner }} is null or owner = {{ owner }}
