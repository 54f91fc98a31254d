{{ config(materialized=slotbook.answer_materialization()) }}

{#- To add a rule about jobs, write the model int_finding_NAME and name it here. #}
{% set job_rules = [
    'dead_end', 'rebuilt_unread', 'could_be_incremental', 'unpruned_merge', 'unpruned_scan', 'paid_preview',
    'failed_work', 'regression',
] %}

{% for finding in job_rules %}
    select '{{ finding }}' as finding, job_key, subject, kind, cast(share as double) as share, evidence, fix
    from {{ ref('int_finding_' ~ finding) }}
    {{ 'union all' if not loop.last }}
{% endfor %}
