select
    billing_date,
    region,
    pricing_model,
    {{ slotbook.cost_totals() }},
    sum(case when is_idle then cost else 0 end) as idle_cost
from {{ ref('int_charges') }}
group by billing_date, region, pricing_model
