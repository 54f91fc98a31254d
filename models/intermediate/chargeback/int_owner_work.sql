{{ config(materialized=slotbook.ledger_materialization()) }}

-- The ledger by day, owner and what ran. With slotbook_owner set, it has only that owner's work.
with

charges as (
    select
        charges.*,
        placed.folder_numbers,
        cast(null as string) as dataset_id,
        texts.job_key is not null as has_text
    from {{ ref('int_charges') }} as charges
    left join {{ ref('int_placed_jobs') }} as placed
        on charges.job_key = placed.job_key
            and ({{ slotbook.is_charged_by('folder') }} or {{ slotbook.is_charged_by('owner') }})
    left join {{ ref('job_texts') }} as texts on charges.job_key = texts.job_key
),

grouped as (
    select
        billing_date,
        region,
        pricing_model,
        is_idle,
        project_id,
        user_email,
        query_hash,
        dbt_model,
        error_reason,
        {{ slotbook.chosen_dimensions() }},
        {{ slotbook.cost_totals() }},
        coalesce(bool_or(estimate_reason in ('held_slots_unknown', 'used_more_than_held')), false) as has_unknown_slots,
        -- Runs of one query differ in their literals, so an owner is shown only the text of a run of its own.
        max(job_key) filter (where has_text) as sample_job_key
    from charges
    cross join {{ slotbook.fields_in_use() }}
    group by all
),

owned as (
    select
        {{ slotbook.all_columns_except(['by_value', 'sub_by_value', 'traits', 'team']) }},
        {{ slotbook.owner_or_nobody(slotbook.chosen_owner()) }} as owner
    from {{ slotbook.with_team('grouped') }} as by_team
)

select * from owned
where owner = coalesce({{ slotbook.text_setting('slotbook_owner', none) }}, owner)
