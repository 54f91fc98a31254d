-- The jobs of job_costs, and the reservation-hours that no job used, by day. The ledger, int_ledger, has the on-demand
-- price formula and the sharing of each reservation-hour. The step before it, int_job_work, has the SCRIPT rule.
select
    billing_date,
    region,
    pricing_model,
    {{ slotbook.cost_totals(with_use=false) }},
    {{ slotbook.from_nanos('sum(case when is_idle then cost_nanos else 0 end)') }} as idle_cost,
    {{ slotbook.use_totals_of_charges() }}
from {{ ref('int_ledger') }}
group by billing_date, region, pricing_model
