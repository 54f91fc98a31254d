select
    billing_date,
    region,
    bi_tool,
    project_id,
    user_email,
    {{ slotbook.label_value('labels', "'looker_studio_report_id'") }} as report_id,
    {{ slotbook.cost_totals() }}
from {{ ref('int_ledger') }}
where bi_tool is not null
group by all
