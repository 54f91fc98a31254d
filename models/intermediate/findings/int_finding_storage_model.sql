{{ config(materialized=slotbook.answer_materialization()) }}

{%- set least_monthly_dollars = slotbook.least_monthly_dollars() %}

-- Datasets for which the other billing model is a tenth cheaper in every snapshot held.
with switches as (
    select
        *,
        project_id || '.' || dataset_id as subject,
        abs(logical_cost - physical_cost) as saving
    from {{ ref('int_dataset_choices') }}
    where best_model != billing_model
)

select
    region,
    project_id,
    dataset_id,
    subject,
    'estimate' as kind,
    {{ slotbook.from_nanos(slotbook.to_nanos('saving')) }} as monthly_saving,
    'On ' || cast(cast(snapshot_time as date) as string) || ' it held '
    || {{ slotbook.gib_in_words('logical_gib') }} || ' of logical bytes, which cost '
    || {{ slotbook.dollars_in_words('logical_cost') }} || ' a month, or '
    || {{ slotbook.gib_in_words('physical_gib') }} || ' of physical bytes with time travel and fail-safe, which cost '
    || {{ slotbook.dollars_in_words('physical_cost') }} || '. It pays for the ' || billing_model || ' bytes. '
    || case
        when snapshot_count = 1 then 'That is one snapshot, and rewrites on other days may change the answer.'
        else 'The ' || best_model || ' bytes are cheaper in all ' || cast(snapshot_count as string) || ' snapshots.'
    end
    || case
        when deleted_gib > 0
            then
                ' Of the physical bytes, ' || {{ slotbook.gib_in_words('deleted_gib') }}
                || ' are in dropped tables, and are gone within 14 days unless more are dropped.'
        else ''
    end
    || case
        when best_model = 'logical' and time_travel_cost > saving and time_travel_hours > 48
            then
                ' Time travel is ' || {{ slotbook.dollars_in_words('time_travel_cost') }}
                || ' of the physical cost, so a shorter window may save as much instead.'
        else ''
    end
    || notes as evidence,
    'Switch the dataset to ' || best_model || ' billing. The change takes 24 hours, and cannot be undone for 14 days'
    || coalesce(
        '; the last one may still block it, as the dataset was on ' || best_model || ' billing on '
        || cast(other_model_day as string),
        ''
    ) || '.'
    || case
        when best_model = 'physical'
            then ' BigQuery refuses it while the organization has a legacy flat-rate commitment in the region.'
        else ''
    end
    || chr(10) || chr(10) || 'ALTER SCHEMA ' || {{ slotbook.name_in_googlesql('subject') }}
    || ' SET OPTIONS (storage_billing_model = ' || chr(39) || upper(best_model) || chr(39) || ');' as fix
from switches
where saving >= {{ least_monthly_dollars }}
