select
    alert,
    subject,
    billing_date,
    cost,
    expected_cost,
    cause
from {{ ref('alert_checks') }}
where outcome = 'alert'
