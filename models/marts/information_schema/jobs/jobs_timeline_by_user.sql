-- Each second of the jobs in jobs_by_user.
select {{ slotbook.declared_columns() }}
from {{ ref('jobs_timeline_by_project') }}
where lower(user_email) = lower({{ slotbook.current_principal() }})
