{{ config(materialized=slotbook.answer_materialization()) }}

{%- set shortest_hours = 48 %}
{%- set least_monthly_dollars = slotbook.least_monthly_dollars() %}

-- Only physical billing pays for time travel, so this is judged on the model that a dataset should end up with.
with windows as (
    select
        *,
        project_id || '.' || dataset_id as subject,
        time_travel_hours / 24.0 as window_days,
        time_travel_cost * (time_travel_hours - {{ shortest_hours }}) / time_travel_hours as saving
    from {{ ref('int_dataset_choices') }}
    where best_model = 'physical'
)

select
    region,
    project_id,
    dataset_id,
    subject,
    'estimate' as kind,
    {{ slotbook.from_nanos(slotbook.to_nanos('saving')) }} as monthly_saving,
    case
        when billing_model = 'logical' then 'A second step, which saves nothing until the switch to physical billing. '
        else ''
    end
    || 'On ' || cast(cast(snapshot_time as date) as string) || ' its time travel window of '
    || {{ slotbook.count_in_words('window_days', 'day') }}
    || case when is_window_assumed then ' (the default, as no setting is loaded)' else '' end
    || ' held ' || {{ slotbook.gib_in_words('time_travel_gib') }} || ', which cost '
    || {{ slotbook.dollars_in_words('time_travel_cost') }} || ' a month on physical billing. If data changes evenly, '
    || '{{ (shortest_hours / 24) | int }} days keep '
    || {{ slotbook.percent_in_words(shortest_hours ~ '.0 / time_travel_hours') }}
    || ' of that. The 7 days of fail-safe are still paid.' || notes as evidence,
    case when billing_model = 'logical' then 'After the switch to physical billing, shorten' else 'Shorten' end
    || ' the time travel window. Changed or deleted data can then be restored for '
    || '{{ (shortest_hours / 24) | int }} days, not '
    || {{ slotbook.number_in_words('window_days') }} || ', so a mistake made before a weekend may be found too late.'
    || chr(10) || chr(10) || 'ALTER SCHEMA ' || {{ slotbook.name_in_googlesql('subject') }}
    || ' SET OPTIONS (max_time_travel_hours = {{ shortest_hours }});' as fix
from windows
where saving >= {{ least_monthly_dollars }}
