{{ config(materialized=slotbook.answer_materialization()) }}

{#- To add a rule about storage, write the model int_finding_NAME and name it here. #}
{% set storage_rules = ['storage_model', 'time_travel', 'unused_table'] %}

{% for finding in storage_rules %}
    select
        '{{ finding }}' as finding,
        region,
        project_id,
        dataset_id,
        subject,
        kind,
        cast(monthly_saving as decimal(28, 9)) as monthly_saving,
        evidence,
        fix
    from {{ ref('int_finding_' ~ finding) }}
    {{ 'union all' if not loop.last }}
{% endfor %}
